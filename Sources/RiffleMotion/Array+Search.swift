extension Array {
  /// How many elements pass `test`, when all that do come first.
  func countLeading(where test: (Element) -> Bool) -> Int {
    var (low, high) = (0, count)
    while low < high {
      let middle = (low + high) / 2
      if test(self[middle]) { low = middle + 1 } else { high = middle }
    }
    return low
  }
}

extension [Int] {
  /// How many elements of an ascending list are less than `value`.
  func count(below value: Int) -> Int { countLeading { $0 < value } }
}
