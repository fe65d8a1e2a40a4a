import RiffleCore

/// Notes each file's version just before it is first read, so that even a save during a render is noticed.
final class WatchedFiles: FileSource {
  private let base: any FileSource
  private let versions = Monitor([String: String?]())

  init(_ base: any FileSource) { self.base = base }

  var haveChanged: Bool { versions.value.contains { Disk.status(of: $0.key)?.version != $0.value } }

  func open(_ path: String) throws -> any ByteStream { try base.open(watching(path)) }
  func files(under path: String) throws -> [String]? { try base.files(under: watching(path)) }
  func version(of path: String) -> String? { base.version(of: watching(path)) }

  private func watching(_ path: String) -> String {
    versions.update { if $0[path] == nil { $0[path] = .some(Disk.status(of: path)?.version) } }
    return path
  }
}
