/// A job as the store takes it.
struct NewJob: Sendable {
  var scene: String
  /// The folder or `s3://` URL that results go to.
  var place: String
  /// All that a worker needs besides the assets. The store does not look inside.
  var payload: String
  var assets: Set<String> = []
  /// The number of outputs, and how many make a chunk.
  var size = 1
  var chunkSize = 1
  var options = JobOptions()
  /// Tells this job from every other in any queue, so that adding can be repeated after a lost answer.
  var nonce = makeNonce()

  var chunks: [(start: Int, size: Int)] {
    stride(from: 0, to: max(1, size), by: chunkSize).map { ($0, min(chunkSize, size - $0)) }
  }

  /// Too long to guess, since it may name a folder in a public bucket.
  static func makeNonce() -> String {
    (0..<2).map { _ in String(UInt64.random(in: 0...UInt64.max), radix: 36) }.joined()
  }
}

/// What became of a job that was handed to the queue.
package struct Receipt: Sendable, Hashable {
  package var id: Int
  /// False if a job with the same key was there already.
  package var isNew: Bool
}
