/// The edge of a card that comes toward the viewer in a flip.
public enum Edge: String, Sendable, CaseIterable {
  case right, left, top, bottom
}

/// A side of a card.
public enum Face: String, Sendable, CaseIterable, Codable {
  case front, back
}

/// A way that a card can leave a stack.
public enum SwipeDirection: String, Sendable, CaseIterable, Codable {
  case left, right, up, down
}
