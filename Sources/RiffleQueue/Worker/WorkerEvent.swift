import RiffleCore

/// Something that a worker's log would tell.
package enum WorkerEvent: Sendable {
  /// How an attempt at a chunk ended.
  package struct Ending: Sendable {
    package enum Kind: String, Sendable {
      case done, failed, willRetry, handedBack
      /// The job was cancelled, or the lease ran out and the chunk is now another's.
      case dropped
    }

    package var kind: Kind
    package var job: Int
    package var scene: String
    package var outputs: Range<Int>
    package var attempt: Int
    package var seconds: Double
    package var errors: [Diagnostic]
    /// What drawing it warned of, such as a font that this worker lacks. Notes are left out.
    package var warnings: [Diagnostic] = []
  }

  case ended(Ending)
  /// The queue is out of reach. The worker keeps trying.
  case lostQueue(RiffleError)
  case regainedQueue
}
