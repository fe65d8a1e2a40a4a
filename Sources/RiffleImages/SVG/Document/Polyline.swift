import Glibc
import RiffleCore
import RiffleSyntax

/// A shape's outline as short straight pieces, for measuring.
struct Polyline {
  private struct Piece {
    var from: Point
    var to: Point
    /// How far along the outline it ends.
    var end: Double
  }

  private var pieces: [Piece] = []
  private var pen = Point.zero
  private static let piecesInACurve = 48

  var length: Double { pieces.last?.end ?? 0 }
  var corners: [Point] { pieces.flatMap { [$0.from, $0.to] } }

  /// Nil for an element that is not a shape.
  init?(_ element: SVGElement, style: SVGStyle, budget: WorkBudget) throws {
    func across(_ name: String) -> Double? { style.length(element.value(name), of: style.viewport.width) }
    func down(_ name: String) -> Double? { style.length(element.value(name), of: style.viewport.height) }
    let data: String
    switch element.kind {
    case "path": data = element["d"] ?? ""
    case "polyline", "polygon": data = "M\(element["points"] ?? "")\(element.kind == "polygon" ? "Z" : "")"
    case "line": data = "M\(across("x1") ?? 0) \(down("y1") ?? 0) \(across("x2") ?? 0) \(down("y2") ?? 0)"
    case "circle", "ellipse":
      let radius = style.length(
        element.value("r"), of: hypot(style.viewport.width, style.viewport.height) / 2.0.squareRoot())
      let (rx, ry) = (radius ?? across("rx") ?? down("ry") ?? 0, radius ?? down("ry") ?? across("rx") ?? 0)
      let half = "a\(rx) \(ry) 0 0 1"
      data = "M\((across("cx") ?? 0) + rx) \(down("cy") ?? 0)\(half) \(-2 * rx) 0\(half) \(2 * rx) 0"
    case "rect", "image":
      let (width, height) = (across("width") ?? 0, down("height") ?? 0)
      let rx = min(across("rx") ?? down("ry") ?? 0, width / 2)
      let ry = min(down("ry") ?? across("rx") ?? 0, height / 2)
      let (corner, top, side) = ("a\(rx) \(ry) 0 0 1", width - 2 * rx, height - 2 * ry)
      data =
        "M\((across("x") ?? 0) + rx) \(down("y") ?? 0)h\(top)\(corner) \(rx) \(ry)v\(side)\(corner) \(-rx) \(ry)"
        + "h\(-top)\(corner) \(-rx) \(-ry)v\(-side)\(corner) \(rx) \(-ry)"
    default: return nil
    }
    try budget.spend(100 * data.utf8.count)
    add(pathData: data)
  }

  func applying(_ map: Homography) -> Polyline {
    var mapped = self
    mapped.pieces = []
    for piece in pieces {
      mapped.pen = map.apply(to: piece.from)
      mapped.line(to: map.apply(to: piece.to))
    }
    return mapped
  }

  /// The point at a distance along it, and its direction there in degrees. Nil beyond its ends.
  func place(at distance: Double) -> (point: Point, degrees: Double)? {
    guard distance >= 0, distance <= length, !pieces.isEmpty else { return nil }
    var (low, high) = (0, pieces.count - 1)
    while low < high {
      let middle = (low + high) / 2
      if pieces[middle].end < distance { low = middle + 1 } else { high = middle }
    }
    let (piece, step) = (pieces[low], pieces[low].to - pieces[low].from)
    return (piece.to - step * ((piece.end - distance) / step.length), atan2(step.y, step.x) * 180 / .pi)
  }

  private mutating func line(to point: Point) {
    let step = (point - pen).length
    if step > 0, step.isFinite { pieces.append(Piece(from: pen, to: point, end: length + step)) }
    pen = point
  }

  /// Like a browser, it stops at the first fault.
  private mutating func add(pathData: String) {
    var scanner = PathScanner(rest: Array(pathData.utf8)[...])
    var (command, start) = (UInt8(0), Point.zero)
    // The last control point, which a smooth curve of the same degree mirrors.
    var control: (point: Point, isCubic: Bool)?
    while let (letter, numbers) = scanner.next(after: command) {
      command = letter
      let origin = letter & 0x20 == 0 ? .zero : pen
      var points = stride(from: numbers.count % 2, to: numbers.count, by: 2).map {
        origin + Point(x: numbers[$0], y: numbers[$0 + 1])
      }
      let (previous, isCubic) = (control, "cs".utf8.contains(letter | 0x20))
      control = nil
      switch letter | 0x20 {
      case "m": (pen, start) = (points[0], points[0])
      case "l": line(to: points[0])
      case "h": line(to: Point(x: origin.x + numbers[0], y: pen.y))
      case "v": line(to: Point(x: pen.x, y: origin.y + numbers[0]))
      case "z": line(to: start)
      case "a": arc(numbers, to: points[2])
      default:
        if "st".utf8.contains(letter | 0x20) {
          points.insert(previous.flatMap { $0.isCubic == isCubic ? pen * 2 - $0.point : nil } ?? pen, at: 0)
        }
        control = (points[points.count - 2], isCubic)
        curve([pen] + points)
      }
    }
  }

  private mutating func curve(_ controls: [Point]) {
    for step in 1...Self.piecesInACurve {
      var (points, share) = (controls, Double(step) / Double(Self.piecesInACurve))
      for count in (1..<points.count).reversed() {
        for index in 0..<count { points[index] = points[index] * (1 - share) + points[index + 1] * share }
      }
      line(to: points[0])
    }
  }

  private mutating func arc(_ numbers: [Double], to end: Point) {
    // In this space the ellipse is a circle of radius 1.
    let toUser = Homography.scale(x: abs(numbers[0]), y: abs(numbers[1])).then(.rotation(numbers[2]))
    guard numbers[0] != 0, numbers[1] != 0, end != pen, let toUnit = toUser.inverse else { return line(to: end) }
    let (from, to) = (toUnit.apply(to: pen), toUnit.apply(to: end))
    let (half, isClockwise) = ((to - from) * 0.5, numbers[4] != 0)
    let radius = max(1, half.length)
    let reach = (radius * radius - half.length * half.length).squareRoot() / half.length
    let center = from + half + Point(x: -half.y, y: half.x) * ((numbers[3] != 0) == isClockwise ? -reach : reach)
    let first = atan2(from.y - center.y, from.x - center.x)
    var sweep = atan2(to.y - center.y, to.x - center.x) - first
    if (sweep > 0) != isClockwise { sweep += isClockwise ? 2 * .pi : -2 * .pi }
    for step in 1..<4 * Self.piecesInACurve {
      let angle = first + sweep * Double(step) / Double(4 * Self.piecesInACurve)
      line(to: toUser.apply(to: center + Point(x: cos(angle), y: sin(angle)) * radius))
    }
    line(to: end)
  }
}

/// Reads path data, a command at a time.
private struct PathScanner {
  var rest: ArraySlice<UInt8>

  private static let counts = Dictionary(uniqueKeysWithValues: zip("mlhvcsqtaz".utf8, [2, 2, 1, 1, 6, 4, 4, 2, 7, 0]))

  mutating func next(after previous: UInt8) -> (letter: UInt8, numbers: [Double])? {
    skipSeparators()
    guard let first = rest.first, first.isLetter || !("z" ~= previous | 0x20) else { return nil }
    // Numbers with no letter repeat the command, and after a move they are lines.
    let letter = first.isLetter ? rest.removeFirst() : "m" ~= previous | 0x20 ? previous - 1 : previous
    guard let count = Self.counts[letter | 0x20] else { return nil }
    let numbers = (0..<count).compactMap { number(isFlag: count == 7 && ($0 == 3 || $0 == 4)) }
    return numbers.count == count ? (letter, numbers) : nil
  }

  private mutating func number(isFlag: Bool) -> Double? {
    skipSeparators()
    var (previous, hasPoint) = (UInt8(ascii: "e"), false)
    let digits = rest.prefix(isFlag ? 1 : 400).prefix { byte in
      defer { (previous, hasPoint) = (byte, hasPoint || "." ~= byte || "e" ~= byte | 0x20) }
      return byte.isDigit || "e" ~= byte | 0x20 || "." ~= byte && !hasPoint
        || "+-".utf8.contains(byte) && "e" ~= previous | 0x20
    }
    rest = rest.dropFirst(digits.count)
    return Double(String(bytes: digits)).flatMap { abs($0) <= 1e12 ? $0 : nil }
  }

  private mutating func skipSeparators() { rest = rest.drop { $0 <= .space || "," ~= $0 } }
}
