import Glibc
import RiffleCore

package enum JobState: String, Sendable, CaseIterable {
  case queued, running, done, failed, cancelled

  package var hasEnded: Bool { self != .queued && self != .running }
}

/// A moment by the database's clock.
package struct Timestamp: Sendable, Hashable, CustomStringConvertible, JSONConvertible {
  package var milliseconds: Int

  /// RFC 3339, in UTC.
  package var description: String {
    var (seconds, parts) = (milliseconds / 1000, tm())
    gmtime_r(&seconds, &parts)
    let date = [parts.tm_year + 1900, parts.tm_mon + 1, parts.tm_mday].map { Int($0).padded(to: 2) }
    let time = [parts.tm_hour, parts.tm_min, parts.tm_sec].map { Int($0).padded(to: 2) }
    return "\(date.joined(separator: "-"))T\(time.joined(separator: ":")).\((milliseconds % 1000).padded(to: 3))Z"
  }

  package var json: JSON { .string(description) }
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
