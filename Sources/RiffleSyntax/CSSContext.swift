import RiffleCore

/// What relative values are relative to: the inch, the font size, the canvas and the colour of text.
///
/// Parsers read it from ``current``, so every kind of value takes every unit without being handed a context.
package struct CSSContext: Sendable {
  /// What only a view in its tree can know.
  package struct Surroundings: Sendable {
    package var fontSize: Double
    package var color: Color
    package var viewport: Size

    package init(fontSize: Double, color: Color, viewport: Size) {
      (self.fontSize, self.color, self.viewport) = (fontSize, color, viewport)
    }
  }

  /// Notes that a value was read with guessed surroundings. It lives for one parse, on one thread.
  private final class Probe: @unchecked Sendable {
    var wasUsed = false
  }

  @TaskLocal package static var current = CSSContext()

  /// The points in an inch, or nil while the scene is not known.
  package var dpi: Double?
  package var surroundings: Surroundings?
  /// Turns the text of a `url()` into a picture's source. It is nil where a value may name no file.
  package var resolveURL: (@Sendable (String) -> String)?
  private var probe: Probe?

  package static let defaultDPI = 96.0
  private static let rootFontSize = 16.0

  package init(dpi: Double? = nil) { self.dpi = dpi }

  package func run<Result>(_ body: () throws -> Result) rethrows -> Result {
    try Self.$current.withValue(self, operation: body)
  }

  /// Runs `body` with likely surroundings, and tells whether the outcome depends on them.
  package func guessing<Value>(_ body: () throws -> Value) -> (outcome: Result<Value, any Error>, isRelative: Bool) {
    let probe = Probe()
    var context = self
    context.probe = probe
    context.surroundings = Surroundings(
      fontSize: Self.rootFontSize, color: .black, viewport: Size(width: 1200, height: 630))
    return (Result { try context.run(body) }, probe.wasUsed)
  }

  package var currentColor: Color? { consultedSurroundings?.color }

  /// The points in one `unit`. Nil if it is no unit of length, or cannot be known here.
  func points(in unit: String) -> Double? {
    if let perInch = Self.unitsPerInch[unit] {
      if dpi == nil { probe?.wasUsed = true }
      return (dpi ?? Self.defaultDPI) / perInch
    }
    switch unit {
    case "rem": return Self.rootFontSize
    case "em": return consultedSurroundings?.fontSize
    case "vw", "dvw", "svw", "lvw": return consultedSurroundings.map { $0.viewport.width / 100 }
    case "vh", "dvh", "svh", "lvh": return consultedSurroundings.map { $0.viewport.height / 100 }
    case "vmin": return consultedSurroundings.map { min($0.viewport.width, $0.viewport.height) / 100 }
    case "vmax": return consultedSurroundings.map { max($0.viewport.width, $0.viewport.height) / 100 }
    default: return nil
    }
  }

  private var consultedSurroundings: Surroundings? {
    probe?.wasUsed = true
    return surroundings
  }

  private static let unitsPerInch = ["in": 1, "cm": 2.54, "mm": 25.4, "pt": 72, "pc": 6]
}
