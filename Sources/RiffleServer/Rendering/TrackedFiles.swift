import RiffleCore

/// What a result was made from, so that it is used only while that stays the same.
struct Ingredients: Sendable {
  /// Asking a host about its image would cost as much as a render, so such a result is simply kept this many seconds.
  private static let remoteLife = 60.0

  fileprivate var versions: [String: String?] = [:]
  fileprivate var listings: [String: [String]?] = [:]
  private var expiry = Double.infinity

  var byteCount: Int { versions.keys.reduce(0) { $0 + $1.utf8.count + 160 } }

  func areUnchanged(in files: any FileSource) -> Bool {
    MonotonicClock.now < expiry && versions.allSatisfy { files.version(of: $0.key) == $0.value }
      && listings.allSatisfy { (try? files.files(under: $0.key)) == $0.value }
  }

  fileprivate mutating func note(_ path: String, in files: any FileSource) {
    if Path.isRemote(path) {
      expiry = min(expiry, MonotonicClock.now + Self.remoteLife)
    } else if versions[path] == nil {
      versions[path] = .some(files.version(of: path))
    }
  }
}

/// Notes each file's version just before it is first read, so that even a save during a render is noticed.
final class TrackedFiles: FileSource {
  private let base: any FileSource
  private let noted = Monitor(Ingredients())

  init(_ base: any FileSource) { self.base = base }

  var ingredients: Ingredients { noted.value }

  func open(_ path: String) throws -> any ByteStream {
    noted.update { $0.note(path, in: base) }
    return try base.open(path)
  }

  func version(of path: String) -> String? {
    noted.update { $0.note(path, in: base) }
    return base.version(of: path)
  }

  func files(under path: String) throws -> [String]? {
    let names = try base.files(under: path)
    noted.update { if $0.listings[path] == nil { $0.listings[path] = .some(names) } }
    return names
  }
}
