import RiffleCore
import RiffleSyntax

extension Fill {
  /// Colours and gradients with commas between them, topmost first.
  static func layers(css text: String) throws -> [Fill] {
    if text.isKeyword("none") { return [] }
    let layers = text.commaSeparated
    guard layers.count <= 64 else { throw Mismatch(expected: "at most 64 layers", remedy: "use fewer") }
    return try layers.filter { !$0.isKeyword("none") }.map(Fill.init(css:))
  }

  private init(css text: String) throws {
    guard let call = CSSCall(text.lowercased()), call.name.hasSuffix("gradient") || call.name == "url" else {
      guard text.count(where: { $0 == "(" }) == text.count(where: { $0 == ")" }) else {
        throw Mismatch(expected: "a colour or a gradient", remedy: "close each bracket; with a # it needs quotes too")
      }
      self = .color(try Color(css: text))
      return
    }
    var arguments = call.arguments.commaSeparated[...]
    let first = arguments.first?.words ?? []
    let hasGeometry = first.first.map { Self.geometryWords.contains($0) || Quantity($0) != nil } ?? false
    if hasGeometry { arguments.removeFirst() }
    switch call.name {
    case "linear-gradient":
      let direction = hasGeometry ? try Self.direction(first) : .angle(180)
      self = .linearGradient(LinearGradient(direction: direction, stops: try Self.stops(arguments)))
    case "radial-gradient":
      var gradient = RadialGradient(stops: try Self.stops(arguments))
      if hasGeometry { try gradient.readGeometry(first) }
      self = .radialGradient(gradient)
    default:
      let remedy =
        call.name == "url"
        ? "a picture is a view with an `image` key"
        : call.name.suggestion(from: ["linear-gradient", "radial-gradient"])
      throw Mismatch(expected: "a colour or a gradient", remedy: remedy, found: text)
    }
  }

  private static let geometryWords =
    ["to", "at", "circle", "ellipse", "left", "right", "top", "bottom"] + RadialGradient.extents.keys

  private static func direction(_ words: [String]) throws -> LinearGradient.Direction {
    if words.count == 1, let degrees = Quantity(words[0])?.degrees { return .angle(degrees) }
    let angles = ["top": 0.0, "right": 90, "bottom": 180, "left": 270]
    if words.count == 2, words[0] == "to", let angle = angles[words[1]] { return .angle(angle) }
    let (right, bottom) = (words.contains("right"), words.contains("bottom"))
    if words.count == 3, words[0] == "to", right != words.contains("left"), bottom != words.contains("top") {
      return .corner(right: right, bottom: bottom)
    }
    throw Mismatch(
      expected: "a gradient's direction", remedy: "write an angle such as 45deg, `to right` or `to top left`",
      found: words.joined(separator: " "))
  }

  private static func stops(_ arguments: ArraySlice<String>) throws -> [ColorStop] {
    let stops = try arguments.flatMap { argument -> [ColorStop] in
      let words = argument.words
      let positions = words.dropFirst().compactMap { Quantity($0)?.length }
      guard (1...3).contains(words.count), positions.count == words.count - 1 else {
        throw Mismatch(
          expected: "a colour stop", remedy: "write a colour and its place, as in red 40%", found: argument)
      }
      let color = try Color(css: words[0])
      return positions.isEmpty ? [ColorStop(color)] : positions.map { ColorStop(color, at: $0) }
    }
    guard (2...256).contains(stops.count) else {
      throw Mismatch(expected: "a gradient of 2 to 256 colours", remedy: "write it as linear-gradient(white, black)")
    }
    return stops
  }
}

extension RadialGradient {
  fileprivate static let extents: [String: Extent] = [
    "closest-side": .closestSide, "closest-corner": .closestCorner, "farthest-side": .farthestSide,
    "farthest-corner": .farthestCorner,
  ]

  /// Reads a shape, a size and a place, as in `circle 40px at top left`.
  fileprivate mutating func readGeometry(_ words: [String]) throws {
    let mismatch = Mismatch(
      expected: "a gradient's shape and centre", remedy: "write it as `circle at 30% 40%` or `80px 40px at top left`",
      found: words.joined(separator: " "))
    let before = words.prefix { $0 != "at" }
    let size = before.filter { $0 != "circle" && $0 != "ellipse" }
    let radii = size.compactMap { Quantity($0) }.filter { $0.value >= 0 }.compactMap(\.length)
    isCircle = before.contains("circle")
    guard before.count - size.count <= 1 else { throw mismatch }
    if size.count == 1, let named = Self.extents[size[0]] {
      extent = named
    } else if size.count == 1, case .points = radii.first, !before.contains("ellipse") {
      (isCircle, extent) = (true, .radii(radii[0], radii[0]))
    } else if size.count == 2, radii.count == 2, !isCircle {
      extent = .radii(radii[0], radii[1])
    } else if !size.isEmpty {
      throw mismatch
    }
    guard before.count < words.count else { return }
    guard let center = Length.position(css: Array(words[(before.count + 1)...])) else { throw mismatch }
    (centerX, centerY) = center
  }
}

extension Length {
  /// A CSS position of one or two words, as in `top left` or `30% 40%`.
  static func position(css words: [String]) -> (x: Length, y: Length)? {
    guard words.count == 1 || words.count == 2 else { return nil }
    var (x, y) = (words[0], words.count == 2 ? words[1] : "center")
    if x == "top" || x == "bottom" || y == "left" || y == "right" { swap(&x, &y) }
    func length(_ word: String, start: String, end: String) -> Length? {
      [start: 0.0, "center": 50, end: 100][word].map(Length.percent) ?? Quantity(word)?.length
    }
    guard let x = length(x, start: "left", end: "right"), let y = length(y, start: "top", end: "bottom") else {
      return nil
    }
    return (x, y)
  }
}
