import RiffleSystem

extension XMLReader {
  /// Calls `body` with each child of the element that was started last. `body` must read that child to its end.
  func forEachChild(_ body: (Element) throws -> Void) throws {
    while let child = try nextChild() { try body(child) }
  }

  /// The next child of the current element, or nil at its end.
  func nextChild() throws -> Element? {
    while let event = try next() {
      switch event {
      case .start(let element): return element
      case .end: return nil
      case .text: break
      }
    }
    return nil
  }

  /// Reads the current element to its end, and hands over each piece of text in it.
  func finishElement(text: (String) throws -> Void = { _ in }) throws {
    var depth = 1
    while depth > 0, let event = try next() {
      switch event {
      case .start: depth += 1
      case .end: depth -= 1
      case .text(let piece): try text(piece)
      }
    }
  }
}
