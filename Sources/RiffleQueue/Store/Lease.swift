import RiffleCore

/// One attempt at one chunk of a job.
struct Lease: Sendable, Hashable {
  var job: Int
  /// The job's outputs that the chunk covers.
  var outputs: Range<Int>
  /// The fencing token. It rises with every claim of the chunk and never goes back.
  var token: Int
  var attempt: Int
  /// Whether an earlier attempt took its worker down with it.
  var isSuspect: Bool
  var worker: String
  var maxAttempts: Int
  var timeLimit: Double
  var nonce: String
  var scene: String
  var place: String
  var payload: String

  var isLastAttempt: Bool { attempt >= maxAttempts }
  /// What is known of an attempt whose lease ran out.
  var expiry: RiffleError { .system("the worker \(worker) crashed, froze or lost touch in attempt \(attempt)") }
}

/// How an attempt ended.
enum Outcome: Sendable {
  case done(ChunkReport)
  /// Trying again would not help.
  case failed(ChunkReport)
  /// The chunk is tried again after `delay` seconds, unless that was its last attempt.
  case faulted(RiffleError, delay: Double)
  /// The worker is stopping. The attempt does not count.
  case handedBack
}
