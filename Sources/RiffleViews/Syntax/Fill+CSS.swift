import RiffleCore
import RiffleSyntax

extension Fill {
  /// A gradient or a `url()`. Nil if `text` is no function that gives an image.
  init?(image text: String) throws {
    guard let call = CSSCall(text), case let name = call.name.lowercased(),
      name == "url" || name.hasSuffix("gradient") || name.hasSuffix("image-set")
    else { return nil }
    if name == "url" {
      self = .image(try Self.source(inURL: call.arguments))
      return
    }
    let repeats = name.hasPrefix("repeating-")
    var arguments = call.arguments.lowercased().commaSeparated[...]
    var geometry = arguments.first?.words ?? []
    if geometry.first.map({ Self.geometryWords.contains($0) || Quantity($0) != nil || Length(css: $0) != nil }) == true
    {
      arguments.removeFirst()
    } else {
      geometry = []
    }
    let interpolation = try Self.takeInterpolation(from: &geometry)
    switch name.dropFirst(repeats ? 10 : 0) {
    case "linear-gradient":
      var gradient = LinearGradient(
        direction: try Self.direction(geometry), stops: try Self.stops(arguments, interpolation, Length.init(css:)))
      gradient.repeats = repeats
      self = .linearGradient(gradient)
    case "radial-gradient":
      var gradient = RadialGradient(stops: try Self.stops(arguments, interpolation, Length.init(css:)))
      gradient.repeats = repeats
      try gradient.readGeometry(geometry)
      self = .radialGradient(gradient)
    case "conic-gradient":
      let stops = try Self.stops(arguments, interpolation) { word in
        Quantity(word).flatMap { $0.unit == "%" ? $0.length : $0.degrees.map { .percent($0 / 3.6) } }
      }
      var gradient = ConicGradient(stops: stops, repeats: repeats)
      try gradient.readGeometry(geometry)
      self = .conicGradient(gradient)
    default:
      let remedy = name.suggestion(from: ["linear-gradient", "radial-gradient", "conic-gradient", "url"])
      throw Mismatch(expected: "a colour, a gradient or a url()", remedy: remedy, found: text)
    }
  }

  private static func source(inURL argument: String) throws -> String {
    guard let resolve = CSSContext.current.resolveURL else {
      throw Mismatch(
        expected: "a colour or a gradient",
        remedy: "only the scene can say url(), so write url('{{column}}') there and put the path in the cell")
    }
    var bytes = Array(argument.trimmed.utf8)[...]
    if bytes.count >= 2, bytes.first == bytes.last, "\"'".utf8.contains(bytes[0]) {
      bytes = bytes.dropFirst().dropLast()
    }
    let source = String(bytes: bytes).trimmed
    return source.isEmpty ? "" : resolve(source)
  }

  private static let geometryWords =
    ["to", "at", "from", "in", "circle", "ellipse", "left", "right", "top", "bottom"] + RadialGradient.extents.keys

  /// Takes out a part such as `in oklch longer hue`.
  private static func takeInterpolation(from words: inout [String]) throws -> ColorInterpolation? {
    guard let start = words.firstIndex(of: "in") else { return nil }
    let end = min(words.count, start + (words.dropFirst(start + 3).first == "hue" ? 4 : 2))
    guard let interpolation = ColorInterpolation(words: Array(words[start + 1..<end])) else {
      throw Mismatch(
        expected: "a colour space", remedy: "write it as `in oklab` or `in hsl longer hue`",
        found: words[start...].joined(separator: " "))
    }
    words.removeSubrange(start..<end)
    return interpolation
  }

  private static func direction(_ words: [String]) throws -> LinearGradient.Direction {
    if words.isEmpty { return .angle(180) }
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

  private static func stops(
    _ arguments: ArraySlice<String>, _ given: ColorInterpolation?, _ position: (String) -> Length?
  ) throws -> [ColorStop] {
    var (stops, colors, midpoint) = ([ColorStop](), [PreciseColor](), Length?.none)
    for argument in arguments.prefix(600) {
      let words = argument.words
      if words.count == 1, !stops.isEmpty, midpoint == nil, let hint = position(words[0]) {
        midpoint = hint
        continue
      }
      let positions = words.dropFirst().compactMap(position)
      guard (1...3).contains(words.count), positions.count == words.count - 1 else {
        throw Mismatch(
          expected: "a colour stop", remedy: "write a colour and its place, as in red 40%", found: argument)
      }
      let color = try PreciseColor(css: words[0])
      for place in positions.isEmpty ? [nil] : positions.map(Optional.some) {
        var stop = ColorStop(color.rounded, at: place)
        stop.midpoint = midpoint.take()
        stops.append(stop)
        colors.append(color)
      }
    }
    guard (2...256).contains(stops.count), midpoint == nil else {
      throw Mismatch(expected: "a gradient of 2 to 256 colours", remedy: "write it as linear-gradient(white, black)")
    }
    let interpolation = given ?? (colors.allSatisfy(\.isLegacy) ? .srgb : .oklab)
    guard interpolation != .srgb else { return stops }
    let steps = stops.count > 16 ? 8 : 64
    for index in 1..<stops.count {
      stops[index].approach = (1..<steps).map {
        interpolation.mix(colors[index - 1], colors[index], share: Double($0) / Double(steps)).rounded
      }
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
    let radii = size.compactMap { Self.extents[$0] == nil ? try? Scalar.length.parse($0) : nil }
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
    guard let center = BoxPosition(css: Array(words[(before.count + 1)...])) else { throw mismatch }
    (centerX, centerY) = (center.x, center.y)
  }
}

extension ConicGradient {
  /// Reads a start and a place, as in `from 45deg at top left`.
  fileprivate mutating func readGeometry(_ given: [String]) throws {
    var words = given[...]
    if words.count >= 2, given[0] == "from", let degrees = Quantity(given[1])?.degrees {
      (angle, words) = (degrees, words.dropFirst(2))
    }
    if words.isEmpty { return }
    guard words.first == "at", let place = BoxPosition(css: Array(words.dropFirst())) else {
      throw Mismatch(
        expected: "a gradient's start and centre", remedy: "write it as `from 45deg at 30% 40%`",
        found: given.joined(separator: " "))
    }
    center = place
  }
}
