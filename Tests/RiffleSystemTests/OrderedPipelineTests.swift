import RiffleCore
import RiffleSystem
import Testing

struct OrderedPipelineTests {
  @Test(arguments: [1, 2, 8])
  func resultsArriveInOrder(threads: Int) throws {
    var items = (0..<500).makeIterator()
    var results: [Int] = []
    try OrderedPipeline.run(threads: threads) {
      items.next()
    } transform: { item, _ in
      if item % 50 == 0 { MonotonicClock.sleep(0.002) }
      return item * 2
    } deliver: {
      results.append($0)
    }
    #expect(results == Array(stride(from: 0, to: 1000, by: 2)))
  }

  @Test(arguments: [1, 4])
  func theEarliestFailureIsThrownAfterWhatCameBeforeIt(threads: Int) {
    var items = (0..<100).makeIterator()
    var results: [Int] = []
    #expect(throws: RiffleError.input("item 7")) {
      try OrderedPipeline.run(threads: threads) {
        items.next()
      } transform: { item, _ in
        if item >= 7 { throw RiffleError.input("item \(item)") }
        return item
      } deliver: {
        results.append($0)
      }
    }
    #expect(results == Array(0..<7))
  }
}
