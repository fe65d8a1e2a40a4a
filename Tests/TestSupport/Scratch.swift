import RiffleCore
import RiffleSystem

/// A folder for one test, removed when the last reference goes.
package final class Scratch: Sendable {
  package let folder: String

  package init(_ files: [String: String] = [:]) throws {
    folder = Path.join(Environment["TMPDIR"] ?? "/tmp", "riffle-test-\(UInt64.random(in: 0...UInt64.max))")
    try Disk.makeFolder(folder)
    for (name, text) in files { try write(text, to: name) }
  }

  deinit { try? Disk.remove(folder) }

  package func path(_ name: String) -> String { Path.join(folder, name) }

  @discardableResult
  package func write(_ bytes: [UInt8], to name: String) throws -> String {
    try Disk.write(bytes, to: path(name))
    return path(name)
  }

  @discardableResult
  package func write(_ text: String, to name: String) throws -> String { try write(Array(text.utf8), to: name) }

  package func bytes(_ name: String) throws -> [UInt8] { try Disk.read(path(name)) }
  package func text(_ name: String) throws -> String { String(decoding: try bytes(name), as: UTF8.self) }
  package func entries(_ name: String = ".") throws -> [String] { try Disk.entries(of: path(name)) }
}
