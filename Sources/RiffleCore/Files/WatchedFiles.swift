/// Notes each file's version just before it is first read, so that even a save during a render is noticed.
package final class WatchedFiles: FileSource {
  private let base: any FileSource
  private let versions = Monitor([String: String?]())
  private let everyVersion = Monitor(Set<String>())

  package init(_ base: any FileSource) { self.base = base }

  /// Every path that was opened, listed or looked up, found or not, sorted.
  package var paths: [String] { versions.value.keys.sorted() }

  package var haveChanged: Bool { versions.value.contains { Disk.status(of: $0.key)?.version != $0.value } }

  /// Whether the file at `path` has been read, under this name or any other.
  package func hasRead(_ path: String) -> Bool {
    guard let status = Disk.status(of: path), status.isRegularFile else { return false }
    return everyVersion.update { $0.contains(status.version) }
  }

  package func open(_ path: String) throws -> any ByteStream { try base.open(watching(path)) }
  package func files(under path: String) throws -> [String]? { try base.files(under: watching(path)) }
  package func version(of path: String) -> String? { base.version(of: watching(path)) }

  private func watching(_ path: String) -> String {
    versions.update { versions in
      guard versions[path] == nil else { return }
      let version = Disk.status(of: path)?.version
      versions[path] = .some(version)
      if let version { everyVersion.update { $0.insert(version) } }
    }
    return path
  }
}
