import RiffleCore

package enum JobState: String, Sendable, CaseIterable {
  case queued, running, done, failed, cancelled

  package var hasEnded: Bool { self != .queued && self != .running }
}

/// A job as lists show it.
package struct Job: Sendable, Hashable, JSONConvertible {
  package var id: Int
  package var state: JobState
  /// The most attempts that any of its chunks has had since it was added or retried.
  package var attempts: Int
  package var maxAttempts: Int
  package var priority: Int
  package var key: String?
  /// The scene's path, as it was given.
  package var scene: String
  /// The folder or `s3://` URL that its results go to.
  package var place: String
  package var outputCount: Int
  var thousandthsDone: Int
  package var added: Timestamp
  package var started: Timestamp?
  package var ended: Timestamp?

  /// From 0 to 1.
  package var progress: Double { state == .done ? 1 : Double(thousandthsDone) / Double(max(1, outputCount) * 1000) }

  package var json: JSON {
    .object([
      "id": id, "state": state.rawValue, "attempts": attempts, "maxAttempts": maxAttempts, "priority": priority,
      "key": key, "scene": scene, "place": place, "outputCount": outputCount, "progress": progress, "added": added,
      "started": started, "ended": ended,
    ])
  }
}
