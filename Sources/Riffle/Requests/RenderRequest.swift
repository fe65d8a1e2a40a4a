import RiffleCodecs
import RiffleDocuments

/// One run of `riffle render` as a value. The command line, the queue and the server all build one of these.
package struct RenderRequest: Sendable, Hashable {
  static let (scales, frameRates) = (0.001...1000.0, 0.01...1000.0)

  package var input: SceneInput
  /// The folder that was named in place of the scene's file, after which the output is then named.
  package var project: String?
  /// The file or folder to write. The default is under `Output`.
  package var output: String?
  package var format: OutputFormat?
  /// The moment of a still, in seconds.
  package var time: Double?
  package var fps: Double?
  /// Pixels to the point.
  package var scale = 1.0
  /// Whether a warning fails its output.
  package var isStrict = false
  /// Whether a text that would end in an ellipsis fails its output.
  package var refusesEllipsis = false
  package var encoding = EncodingOptions()
  package var print = PrintOptions()
  package var limits = Limits()

  package init(input: SceneInput) { self.input = input }

  package static func check(scale: Double) throws {
    guard !scales.contains(scale) else { return }
    throw RiffleError.input("the scale is \(scale.plain)", remedy: "use a number from 0.001 to 1000, such as 2")
  }

  package static func check(time: Double?, fps: Double?) throws {
    if let time, !(time >= 0) {
      throw RiffleError.input("the time is \(time.plain)", remedy: "use seconds from the start, such as 0.35")
    }
    if let fps, !frameRates.contains(fps) {
      throw RiffleError.input("the frame rate is \(fps.plain)", remedy: "use a number from 0.01 to 1000, such as 50")
    }
  }
}
