import RiffleCore
import RiffleSystem
import Testing

struct SharedCacheTests {
  @Test func threadsThatNeedOneValueMakeItOnce() throws {
    let (cache, made, found) = (SharedCache<String, Int>(budget: 9), Monitor(0), Monitor([Int?]()))
    let threads = try (0..<8).map { _ in
      try WorkerThread {
        let value = try? cache.value(for: "key") {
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

  @Test func oneValueCanBeHadWhileAnotherIsBeingMade() throws {
    let cache = SharedCache<String, Int>(budget: 9)
    #expect(try cache.value(for: "outer") { try cache.value(for: "inner") { 2 } + 1 } == 3)
  }

  @Test func aWaitForSomeoneElsesValueEndsAtTheTimeLimit() throws {
    let cache = SharedCache<String, Int>(budget: 9)
    _ = try cache.value(for: "key") {
      let error = #expect(throws: RiffleError.self) {
        try cache.value(for: "key", cancellation: Cancellation(timeLimit: 0.01)) { 1 }
      }
      #expect(error?.kind == .interrupted)
      return 2
    }
  }

  @Test func aFailureIsNotKept() throws {
    let cache = SharedCache<String, Int>(budget: 9)
    #expect(throws: RiffleError.input("no")) { try cache.value(for: "key") { throw RiffleError.input("no") } }
    #expect(try cache.value(for: "key") { 5 } == 5)
  }
}
