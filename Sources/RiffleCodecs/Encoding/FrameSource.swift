import RiffleCore
import RiffleSystem

/// The frames of an animation, drawn on demand. Each lasts 1 / `fps`.
package protocol FrameSource: Sendable {
  var width: Int { get }
  var height: Int { get }
  var fps: Double { get }
  var count: Int { get }

  /// The moment of the timeline that a frame shows.
  func time(of index: Int) -> Double

  /// Draws a frame. Frames are asked for in any order, some more than once, and at once on distinct `thread`s.
  func frame(_ index: Int, thread: Int) throws -> Bitmap

  /// True only if the two frames are surely equal. It is cheap.
  func isSame(_ a: Int, as b: Int) -> Bool

  /// True only if every frame is surely opaque.
  var isOpaque: Bool { get }
  /// Ends an encoder's waits. Drawing a frame checks it too.
  var cancellation: Cancellation { get }

  /// The same animation at another rate, or nil if it has only this one.
  func resampled(fps: Double) throws -> (any FrameSource)?
}

extension FrameSource {
  package var isOpaque: Bool { false }
  package var cancellation: Cancellation { Cancellation() }
  package func resampled(fps: Double) throws -> (any FrameSource)? { nil }

  /// The frames from `start` on that are known to equal it.
  package func run(from start: Int) -> Range<Int> {
    start..<((start + 1..<count).first { !isSame(start, as: $0) } ?? count)
  }
}

/// A finished file.
package struct Encoded: Sendable {
  package var bytes: [UInt8]
  /// Where each frame lies in a sheet.
  package var map: JSON?
  package var notes: [Diagnostic]
  /// How many frames were encoded, if the encoder chose their rate.
  package var frameCount: Int?

  package init(bytes: [UInt8], map: JSON? = nil, notes: [Diagnostic] = []) {
    self.bytes = bytes
    self.map = map
    self.notes = notes
  }
}
