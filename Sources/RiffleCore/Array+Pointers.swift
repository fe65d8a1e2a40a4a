extension Array {
  /// Lends the address of an element to C. The index is checked; how far C reads from it is the caller's to bound.
  @inlinable
  package func withPointer<Result>(at index: Int = 0, _ body: (UnsafePointer<Element>) -> Result) -> Result {
    precondition(indices.contains(index))
    return withUnsafeBufferPointer { body($0.baseAddress.unsafelyUnwrapped + index) }
  }

  @inlinable
  package mutating func withMutablePointer<Result>(at index: Int = 0, _ body: (UnsafeMutablePointer<Element>) -> Result)
    -> Result
  {
    precondition(indices.contains(index))
    return withUnsafeMutableBufferPointer { body($0.baseAddress.unsafelyUnwrapped + index) }
  }
}
