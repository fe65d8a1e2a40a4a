import RiffleCore
import RiffleSyntax

/// Puts together the properties that several classes each set a part of, such as a gradient and its stops.
struct TailwindParts {
  /// By name, without the `--`.
  private let parts: [String: String]
  /// The parts that were read since this was last emptied.
  private var used: [String] = []

  /// Each property that `parts` make, with the names of those that it is made from.
  static func properties(from parts: [String: String]) -> [(name: String, value: String, parts: [String])] {
    guard !parts.isEmpty else { return [] }
    var maker = TailwindParts(parts: parts)
    var properties: [(name: String, value: String, parts: [String])] = []
    func add(_ name: String, _ make: (inout TailwindParts) -> String?) {
      maker.used = []
      if let value = make(&maker), !maker.used.isEmpty { properties.append((name, value, maker.used)) }
    }
    add("backgroundImage") { $0.gradient() }
    add("boxShadow") { $0.boxShadow() }
    add("textShadow") { $0.shadows("text-shadow").listed(", ") }
    add("filter") { ($0.filters("") + $0.shadows("drop-shadow").map { "drop-shadow(\($0))" }).listed(" ") }
    add("backdropFilter") { $0.filters("backdrop-").listed(" ") }
    add("translate") { "\($0.part("translate-x") ?? "0") \($0.part("translate-y") ?? "0")" }
    add("scale") { "\($0.part("scale-x") ?? "1") \($0.part("scale-y") ?? "1")" }
    add("transform") { "skewX(\($0.part("skew-x") ?? "0deg")) skewY(\($0.part("skew-y") ?? "0deg"))" }
    add("outlineStyle") { $0.part("outline") }
    add("fontVariantNumeric") { maker in
      Utility.numerals.compactMap { maker.part(String($0.0.dropFirst(2))) }.listed(" ")
    }
    if parts.keys.contains(where: { $0.hasPrefix("mask") }) {
      add("maskImage") { $0.masks().listed(", ") }
      add("maskComposite") { $0.masks().count > 1 ? "intersect" : nil }
    }
    return properties
  }

  private mutating func part(_ name: String) -> String? {
    guard let value = parts[name], !value.isEmpty else { return nil }
    used.append(name)
    return value
  }

  private mutating func gradient() -> String? {
    guard let kind = part("gradient"), let geometry = part("gradient-geometry") else { return nil }
    let (from, via, to) = (part("from"), part("via"), part("to"))
    // An arbitrary geometry may bring its own stops.
    guard from ?? via ?? to != nil else { return geometry.contains(",") ? "\(kind)-gradient(\(geometry))" : "none" }
    var stops = ["\(from ?? "transparent") \(part("from-position") ?? "0%")"]
    if let via { stops.append("\(via) \(part("via-position") ?? "50%")") }
    stops.append("\(to ?? "transparent") \(part("to-position") ?? "100%")")
    return "\(kind)-gradient(\(geometry), \(stops.joined(separator: ", ")))"
  }

  private mutating func boxShadow() -> String {
    var layers = shadows("inset-shadow").map { $0.hasPrefix("inset") ? $0 : "inset " + $0 }
    if let width = part("inset-ring") {
      layers.append("inset 0 0 0 \(width) \(part("inset-ring-color") ?? "currentcolor")")
    }
    if let width = part("ring") {
      let (start, offset) = (part("ring-inset") == nil ? "0 0 0" : "inset 0 0 0", part("ring-offset"))
      if let offset { layers.append("\(start) \(offset) \(part("ring-offset-color") ?? "white")") }
      let spread = offset.map { "calc(\(width) + \($0))" } ?? width
      layers.append("\(start) \(spread) \(part("ring-color") ?? "currentcolor")")
    }
    return (layers + shadows("shadow")).listed(", ")
  }

  /// The layers of a kind of shadow, in the colour and the opacity that other classes give it.
  private mutating func shadows(_ name: String) -> [String] {
    guard let list = part(name), list != "none" else { return [] }
    let (color, opacity) = (part(name + "-color"), part(name + "-opacity").flatMap { Double($0) })
    return list.commaSeparated.map { layer in
      var words = layer.words
      let own = words.firstIndex { $0 != "inset" && !$0.looksLikeLength }.map { words.remove(at: $0) }
      var base = color ?? own ?? "currentcolor"
      // The opacity replaces that of the shadow's own colour, and multiplies that of a class's.
      if color == nil, opacity != nil, let known = Color(option: base), base != "currentcolor" {
        base = "rgb(\(known.red) \(known.green) \(known.blue))"
      }
      return (words + [opacity.map(base.faded) ?? base]).joined(separator: " ")
    }
  }

  private mutating func filters(_ prefix: String) -> [String] {
    Utility.filterFunctions.compactMap { part(prefix + $0) }
  }

  private mutating func masks() -> [String] {
    let radial = [
      part("mask-radial-shape") ?? "ellipse", part("mask-radial-size") ?? "farthest-corner", "at",
      part("mask-radial-center") ?? "center",
    ]
    let gradients = [
      ("l", "linear-gradient(to left"), ("r", "linear-gradient(to right"), ("b", "linear-gradient(to bottom"),
      ("t", "linear-gradient(to top"), ("linear", "linear-gradient(" + (part("mask-linear-angle") ?? "0deg")),
      ("radial", "radial-gradient(" + radial.joined(separator: " ")),
      ("conic", "conic-gradient(from " + (part("mask-conic-angle") ?? "0deg")),
    ]
    return gradients.compactMap { name, start in
      let given = ["from", "from-position", "to", "to-position"].map { part("mask-\(name)-\($0)") }
      guard given.contains(where: { $0 != nil }) else { return nil }
      let stops = zip(given, ["black", "0%", "transparent", "100%"]).map { $0 ?? $1 }
      return "\(start), \(stops[0]) \(stops[1]), \(stops[2]) \(stops[3]))"
    }
  }
}

extension [String] {
  fileprivate func listed(_ separator: String) -> String { isEmpty ? "none" : joined(separator: separator) }
}
