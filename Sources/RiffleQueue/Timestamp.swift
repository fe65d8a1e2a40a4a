import Glibc
import RiffleCore

/// A moment in UTC. A job's times are by the database's clock.
package struct Timestamp: Sendable, Hashable, CustomStringConvertible, JSONConvertible {
  package var milliseconds: Int

  /// By this machine's clock, in whole seconds.
  package static var now: Timestamp { Timestamp(milliseconds: time(nil) * 1000) }

  /// RFC 3339.
  package var description: String {
    var (seconds, parts) = (milliseconds / 1000, tm())
    gmtime_r(&seconds, &parts)
    let date = [parts.tm_year + 1900, parts.tm_mon + 1, parts.tm_mday].map { Int($0).padded(to: 2) }
    let time = [parts.tm_hour, parts.tm_min, parts.tm_sec].map { Int($0).padded(to: 2) }
    return "\(date.joined(separator: "-"))T\(time.joined(separator: ":")).\((milliseconds % 1000).padded(to: 3))Z"
  }

  /// RFC 3339, with no fraction.
  package var toTheSecond: String { description.dropLast(5) + "Z" }

  package var json: JSON { .string(description) }
}
