/// Uninitialised memory for plain values, at a fixed address, for C to work in.
final class ScratchBuffer<Element> {
  private(set) var start: UnsafeMutablePointer<Element>
  private(set) var capacity: Int

  init(capacity: Int = 1) {
    self.capacity = capacity
    start = .allocate(capacity: capacity)
  }

  convenience init(repeating value: Element, count: Int) {
    self.init(capacity: count)
    start.initialize(repeating: value, count: count)
  }

  deinit { start.deallocate() }

  /// Room for `count` elements. Growing loses the contents.
  func reserve(_ count: Int) -> UnsafeMutablePointer<Element> {
    if count > capacity {
      start.deallocate()
      (start, capacity) = (.allocate(capacity: count), count)
    }
    return start
  }
}
