import RiffleCore
import RiffleSyntax

/// A place in a box, from its top left.
///
/// Where it places a picture, a percentage lines up that point of the picture with that point of the box.
public struct BoxPosition: Sendable, Hashable {
  /// The distance to the right.
  public var x: Length
  /// The distance down.
  public var y: Length

  /// Creates a place.
  public init(x: Length, y: Length) { (self.x, self.y) = (x, y) }

  /// The top left corner.
  public static let topLeft = Self(x: .percent(0), y: .percent(0))
  /// The middle.
  public static let center = Self(x: .percent(50), y: .percent(50))

  package func point(in box: Rect) -> Point {
    box.origin + Point(x: x.resolved(against: box.width) ?? 0, y: y.resolved(against: box.height) ?? 0)
  }

  /// One to four words in lower case, as in `top`, `30% 40%` or `right 8px bottom 8px`.
  init?(css words: [String]) {
    var parts: [(word: String, offset: Length?)] = []
    for word in words {
      if words.count > 2, let offset = Length(css: word), let last = parts.last, last.offset == nil {
        parts[parts.count - 1].offset = offset
      } else {
        parts.append((word, nil))
      }
    }
    if parts.count == 1, words.count == 1 { parts.append(("center", nil)) }
    guard parts.count == 2 else { return nil }
    if ["top", "bottom"].contains(parts[0].word) || ["left", "right"].contains(parts[1].word) { parts.reverse() }
    func length(_ part: (word: String, offset: Length?), start: String, end: String) -> Length? {
      switch (part.word, part.offset) {
      case (start, let offset): offset ?? .percent(0)
      case (end, let offset): offset?.fromFarEdge ?? .percent(100)
      case ("center", nil): .percent(50)
      default: words.count > 2 ? nil : Length(css: part.word)
      }
    }
    guard let x = length(parts[0], start: "left", end: "right"), let y = length(parts[1], start: "top", end: "bottom")
    else { return nil }
    self.init(x: x, y: y)
  }
}

extension Scalar<BoxPosition> {
  static let position = Scalar(
    expected: "a position", schema: { _ in Schema.anyScalar },
    parse: { text in
      guard let position = BoxPosition(css: text.lowercased().words) else {
        throw Mismatch(expected: "a position", remedy: "write it as center, \"30% 40%\" or \"right 8px top 8px\"")
      }
      return position
    }
  ).checking { position, name in
    for length in [position.x, position.y] { try Scalar<Length>.signedLength.check(length, name) }
  }
}
