import RiffleCore

/// How the queue treats a job, apart from what it draws.
package struct JobOptions: Sendable, Hashable {
  package static let priorities = -1_000_000...1_000_000
  package static let attemptCounts = 1...100
  /// From a millisecond, which is what the queue counts in, to a week.
  package static let timeLimits = 0.001...604_800

  /// Jobs with a higher priority run first. Within one priority, the oldest does.
  package var priority = 0
  /// While a job with this key is in the queue, adding another gives that one back.
  package var key: String?
  package var maxAttempts = 3
  /// The seconds that one attempt at one chunk may take.
  package var timeLimit = 600.0
  /// The outputs in a chunk. By default it depends on whether they are animated.
  package var chunkSize: Int?
  /// Accepts a batch in which some rows are bad. The others are drawn, and the job ends as failed.
  package var allowsBadRows = false

  package init(priority: Int = 0, key: String? = nil) {
    self.priority = priority
    self.key = key
  }

  func validate() throws {
    func require(_ isValid: Bool, _ message: String) throws { if !isValid { throw RiffleError.input(message) } }
    try require(Self.priorities.contains(priority), "a priority must be from -1,000,000 to 1,000,000")
    try require(Self.attemptCounts.contains(maxAttempts), "the number of attempts must be from 1 to 100")
    try require(Self.timeLimits.contains(timeLimit), "a time limit must be from 1 ms to a week")
    try require(chunkSize.map { $0 >= 1 } ?? true, "a chunk must have at least one output")
    if let key {
      try require(
        (1...500).contains(key.utf8.count) && key.utf8.allSatisfy { $0 >= 32 && $0 != 127 },
        "the key \(key.quoted) must have 1 to 500 bytes and no control characters")
    }
  }
}
