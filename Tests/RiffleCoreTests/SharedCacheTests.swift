import RiffleCore
import Testing

struct SharedCacheTests {
  @Test func threadsThatNeedOneValueMakeItOnce() throws {
    let (cache, made, found) = (SharedCache<String, Int>(budget: 9), Monitor(0), Monitor([Int]()))
    let threads = try (0..<8).map { _ in
      try WorkerThread {
        let value = cache.value(for: "key") {
          MonotonicClock.sleep(0.05)
          made.update { $0 += 1 }
          return 7
        }
        found.update { $0.append(value) }
      }
    }
    for thread in threads { thread.join() }
    #expect(made.value == 1)
    #expect(found.value == Array(repeating: 7, count: 8))
  }

  @Test func oneValueCanBeHadWhileAnotherIsBeingMade() {
    let cache = SharedCache<String, Int>(budget: 9)
    #expect(cache.value(for: "outer") { cache.value(for: "inner") { 2 } + 1 } == 3)
  }

  @Test func aFailureIsNotKept() {
    let cache = SharedCache<String, Int>(budget: 9)
    #expect(throws: RiffleError.input("no")) { try cache.value(for: "key") { throw RiffleError.input("no") } }
    #expect(cache.value(for: "key") { 5 } == 5)
  }
}
