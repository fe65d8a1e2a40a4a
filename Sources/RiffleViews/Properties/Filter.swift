import RiffleCore
import RiffleSyntax

/// One function of CSS's `filter`. An amount of 1 is 100%.
@nonexhaustive
public enum Filter: Sendable, Hashable {
  /// The Gaussian's standard deviation, in points.
  case blur(Double)
  case brightness(Double)
  case contrast(Double)
  case grayscale(Double)
  /// In degrees.
  case hueRotate(Double)
  case invert(Double)
  case opacity(Double)
  case saturate(Double)
  case sepia(Double)
  /// A shadow of whatever the view draws. Its spread is ignored.
  case dropShadow(Shadow)

  private static let amount = Scalar<Double>.number(0...1000, units: ["%": 0.01])

  fileprivate func validate(_ name: String) throws {
    switch self {
    case .blur(let deviation): try Scalar.size.check(deviation, "the blur of \(name)")
    case .hueRotate(let degrees): try Scalar.angle.check(degrees, "the angle of \(name)")
    case .dropShadow(let shadow): try shadow.validate()
    case .brightness(let amount), .contrast(let amount), .grayscale(let amount), .invert(let amount),
      .opacity(let amount), .saturate(let amount), .sepia(let amount):
      try Self.amount.check(amount, "an amount of \(name)")
    }
  }

  fileprivate init(css text: String) throws {
    let call = CSSCall(text.lowercased())
    let argument = call?.arguments.trimmed ?? ""
    func amount() throws -> Double { argument.isEmpty ? 1 : try Self.amount.parse(argument) }
    switch call?.name ?? "" {
    case "blur": self = .blur(argument.isEmpty ? 0 : try Scalar.size.parse(argument))
    case "brightness": self = .brightness(try amount())
    case "contrast": self = .contrast(try amount())
    case "grayscale": self = .grayscale(try amount())
    case "hue-rotate": self = .hueRotate(argument.isEmpty ? 0 : try Scalar.angle.parse(argument))
    case "invert": self = .invert(try amount())
    case "opacity": self = .opacity(try amount())
    case "saturate": self = .saturate(try amount())
    case "sepia": self = .sepia(try amount())
    case "drop-shadow":
      var shadow = try Shadow(css: argument, hasSpread: false, takesCurrentColor: true)
      // Here CSS gives the standard deviation, which is half of a shadow's blur.
      shadow.blur = min(2 * shadow.blur, .largestLength)
      self = .dropShadow(shadow)
    case "url":
      throw Mismatch(
        expected: "a filter function", remedy: "put an SVG filter in the SVG picture that it is for", found: text)
    case let name:
      let names = [
        "blur", "brightness", "contrast", "drop-shadow", "grayscale", "hue-rotate", "invert", "opacity", "saturate",
        "sepia",
      ]
      let remedy = call == nil ? "write it as \"blur(4px) saturate(150%)\"" : name.suggestion(from: names)
      throw Mismatch(expected: "a filter function", remedy: remedy, found: text)
    }
  }
}

/// How a view's colours are mixed with those under it, as CSS's `mix-blend-mode` has it.
@nonexhaustive
public enum BlendMode: String, Sendable, CaseIterable {
  case normal, multiply, screen, overlay, darken, lighten
  case colorDodge = "color-dodge"
  case colorBurn = "color-burn"
  case hardLight = "hard-light"
  case softLight = "soft-light"
  case difference, exclusion, hue, saturation, color, luminosity
}

extension StyleProperty<[Filter]> {
  private static let filters = Scalar<[Filter]>.functions(
    "a filter", parse: Filter.init(css:), check: { try $0.validate($1) })

  static let filter = Self(
    "filter", .paint, filters, initial: [],
    "blur(), drop-shadow(), grayscale() and the rest, on all that the view draws.")
  static let backdropFilter = Self(
    "backdropFilter", .paint, filters, initial: [], "The same functions, on what lies behind the view.")
}

extension StyleProperty<BlendMode> {
  static let mixBlendMode = Self(
    "mixBlendMode", .paint, .choice, initial: .normal, "How the view's colours mix with those under it.")
}

extension StyleProperty<Bool> {
  static let isolation = Self(
    "isolation", .paint, .oneOf([("auto", false), ("isolate", true)]), initial: false,
    "With isolate, the children's mixBlendMode and zIndex reach no further than this view.")
}

extension Appearance {
  package var filters: [Filter] { values[.filter] }
  package var backdropFilters: [Filter] { values[.backdropFilter] }
  package var blendMode: BlendMode { values[.mixBlendMode] }
  package var isIsolated: Bool { values[.isolation] }
}

extension ViewConvertible {
  /// Filters all that the view and its children draw, in order.
  public func filter(_ filters: Filter...) -> View { setting(.filter, to: filters) }

  /// Filters what lies behind the view on its card, or on the canvas.
  public func backdropFilter(_ filters: Filter...) -> View { setting(.backdropFilter, to: filters) }

  /// Sets how the view's colours mix with those under it.
  public func mixBlendMode(_ mode: BlendMode) -> View { setting(.mixBlendMode, to: mode) }

  /// Keeps the blend modes and the z-indexes of the view's children from reaching past it.
  public func isolated(_ isolates: Bool = true) -> View { setting(.isolation, to: isolates) }
}
