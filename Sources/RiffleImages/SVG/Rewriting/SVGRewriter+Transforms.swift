import Glibc
import RiffleCore
import RiffleSyntax

/// `transform-origin`, `transform-box`, and the transforms of CSS that librsvg lacks.
extension SVGRewriter {
  private static let separateTransforms = ["translate", "rotate", "scale"]

  func rewriteTransform(of element: SVGElement, style: SVGStyle) throws {
    let hasSeparate = element.declarations.contains { Self.separateTransforms.contains($0.property) }
    guard hasSeparate || element.value("transform") ?? "none" != "none" else { return }
    let usesOwnBox = element.declared("transform-box") ?? "view-box" != "view-box"
    let css = element.declared("transform")?.lowercased() ?? ""
    let isBeyondLibRSVG = ["%", "3d(", "z(", "em", "rotatex", "rotatey", "perspective"].contains { css.contains($0) }
    guard hasSeparate || usesOwnBox || isBeyondLibRSVG || element.value("transform-origin") != nil else { return }
    var box = Rect(size: style.viewport)
    if usesOwnBox {
      guard let corners = try corners(of: element, style: style, depth: 0) else {
        return warn(of: "`transform-box` on text or a symbol")
      }
      let (across, down) = (corners.map(\.x), corners.map(\.y))
      let (left, top) = (across.min() ?? 0, down.min() ?? 0)
      box = Rect(x: left, y: top, width: (across.max() ?? 0) - left, height: (down.max() ?? 0) - top)
    }
    if let map = transform(of: element, in: box, style: style) { setTransform(of: element, to: map) }
  }

  func setTransform(of element: SVGElement, to map: Homography?) {
    element.declarations.removeAll { Self.separateTransforms.contains($0.property) || $0.property == "transform-box" }
    element.set("transform-origin", to: nil)
    element.set("transform", to: map?.svgText)
    isChanged = true
  }

  /// All of an element's transforms, about their origin in `box`. Nil if one is not understood.
  func transform(of element: SVGElement, in box: Rect, style: SVGStyle) -> Homography? {
    let separate = Self.separateTransforms.compactMap { name in element.declared(name).map { (name, $0) } }
    let calls = separate.filter { $0.1 != "none" } + CSSText(element.value("transform") ?? "").calls.map { ($0, $1) }
    var map = Homography()
    for (name, arguments) in calls.reversed() {
      guard let step = Self.step(name, arguments.listItems, size: box.size, style: style) else {
        warn(of: "the transform \("\(name)(\(arguments))".quoted)")
        return nil
      }
      map = map.then(step)
    }
    var words = (element.value("transform-origin") ?? (element === root ? "center" : "0 0")).listItems + ["center"]
    if words.count < 2 { words = ["0", "0"] }
    if ["top", "bottom"].contains(words[0]) || ["left", "right"].contains(words[1]) { words.swapAt(0, 1) }
    func offset(_ word: String, of side: Double) -> Double {
      ["center": side / 2, "right": side, "bottom": side][word] ?? style.length(word, of: side) ?? 0
    }
    let origin = box.origin + Point(x: offset(words[0], of: box.width), y: offset(words[1], of: box.height))
    return Homography.translation(origin * -1).then(map).then(.translation(origin))
  }

  private static func step(_ name: String, _ words: [String], size: Size, style: SVGStyle) -> Homography? {
    let numbers = words.compactMap { Quantity($0)?.value(in: ["%": 0.01]) }
    let (angle, second) = (words.first.flatMap { Quantity($0)?.degrees }, words.dropFirst().first ?? "0")
    func skew(_ x: Double, _ y: Double) -> Homography {
      Homography(x: [1, tan(x * .pi / 180), 0], y: [tan(y * .pi / 180), 1, 0])
    }
    func move(_ x: String?, _ y: String?) -> Homography? {
      guard let x = style.length(x, of: size.width), let y = style.length(y, of: size.height) else { return nil }
      return .translation(Point(x: x, y: y))
    }
    switch name {
    case "matrix" where numbers.count == 6:
      return Homography(x: [numbers[0], numbers[2], numbers[4]], y: [numbers[1], numbers[3], numbers[5]])
    case "translate", "translate3d", "translatex": return move(words.first, second)
    case "translatey": return move("0", words.first)
    case "translatez", "scalez": return Homography()
    case "scale", "scale3d": return numbers.first.map { .scale(x: $0, y: numbers.dropFirst().first ?? $0) }
    case "scalex": return numbers.first.map { .scale(x: $0, y: 1) }
    case "scaley": return numbers.first.map { .scale(x: 1, y: $0) }
    case "rotate", "rotatez":
      let center = numbers.count == 3 ? Point(x: numbers[1], y: numbers[2]) : .zero
      return angle.map { Homography.translation(center * -1).then(.rotation($0)).then(.translation(center)) }
    case "rotatex": return angle.map { .scale(x: 1, y: cos($0 * .pi / 180)) }
    case "rotatey": return angle.map { .scale(x: cos($0 * .pi / 180), y: 1) }
    case "skew", "skewx": return angle.map { skew($0, Quantity(second)?.degrees ?? 0) }
    case "skewy": return angle.map { skew(0, $0) }
    default: return nil
    }
  }

  /// Points whose bounds are the element's, in its own coordinates. Nil if they are not known.
  private func corners(of element: SVGElement, style: SVGStyle, depth: Int) throws -> [Point]? {
    if let shape = try Polyline(element, style: style, budget: budget) { return shape.corners }
    guard !["text", "svg", "symbol"].contains(element.kind), depth <= SVGOutline.deepest else { return nil }
    guard ["g", "a", "use", "switch"].contains(element.kind) else { return [] }
    var (points, parts, offset) = ([Point](), element.children, Point.zero)
    if element.kind == "use" {
      if parts.isEmpty { parts = [self.element(at: element.link)].compactMap { $0 } }
      offset = Point(x: style.length(element["x"]) ?? 0, y: style.length(element["y"]) ?? 0)
    }
    for part in parts where part.value("display") != "none" {
      try budget.spend(1000)
      guard let inner = try corners(of: part, style: style, depth: depth + 1),
        let map = transform(of: part, in: Rect(size: style.viewport), style: style)
      else { return nil }
      try budget.spend(inner.count)
      points += inner.map { map.apply(to: $0) + offset }
    }
    return points
  }
}

extension Homography {
  /// As a `transform` attribute. It must have no perspective.
  var svgText: String { "matrix(\(x[0]) \(y[0]) \(x[1]) \(y[1]) \(x[2]) \(y[2]))" }
}
