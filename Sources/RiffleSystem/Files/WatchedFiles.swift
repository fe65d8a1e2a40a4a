import RiffleCore

/// Notes each file's version just before it is first read, so that even a save during a render is noticed.
package final class WatchedFiles: FileSource {
  /// What a render was made from. It holds no file's contents, so it is cheap to keep beside a result.
  package struct Record: Sendable {
    fileprivate var versions = ExactDictionary<String?>()
    fileprivate var listings = ExactDictionary<[ExactString]?>()
    /// Whether a URL was read. URLs are not watched, since asking a host can cost as much as a render.
    package fileprivate(set) var hasURLs = false

    /// Every file that was opened or looked up, found or not, in no order.
    package var paths: [String] { versions.keys }

    /// The same files, in order, as they were then.
    package var fileVersions: [(path: String, version: String?)] { versions.pairs.map { ($0.key, $0.value) } }

    /// The folders that were listed, in order.
    package var folderListings: [(path: String, names: [String])] {
      listings.pairs.compactMap { path, names in names.map { (path, $0.map(\.text)) } }
    }

    /// Whether every file and every listing of a folder is still as it was.
    package func isCurrent(in files: any FileSource) -> Bool {
      versions.pairs.allSatisfy { files.version(of: $0.key) == $0.value }
        && listings.pairs.allSatisfy { (try? files.files(under: $0.key))?.map(ExactString.init) == $0.value }
    }
  }

  private let base: any FileSource
  private let noted = Monitor((record: Record(), everyVersion: Set<String>()))

  package init(_ base: any FileSource) { self.base = base }

  package var remote: (any RemoteFiles)? { base.remote }
  package var record: Record { noted.value.record }

  /// Whether the file at `path` on the disk has been read, under this name or any other.
  package func hasRead(_ path: String) -> Bool {
    guard let status = Disk.status(of: path), status.isRegularFile else { return false }
    return noted.update { $0.everyVersion.contains(status.version) }
  }

  package func open(_ path: String) throws -> any ByteStream { try base.open(watching(path)) }
  package func version(of path: String) -> String? { base.version(of: watching(path)) }

  package func files(under path: String) throws -> [String]? {
    let listing = Result { try base.files(under: path) }
    let names = (try? listing.get())?.map(ExactString.init)
    noted.update { if $0.record.listings[path] == nil { $0.record.listings[path] = .some(names) } }
    return try listing.get()
  }

  private func watching(_ path: String) -> String {
    noted.update { noted in
      if Path.isRemote(path) {
        noted.record.hasURLs = true
      } else if noted.record.versions[path] == nil {
        let version = base.version(of: path)
        noted.record.versions[path] = .some(version)
        if let version { noted.everyVersion.insert(version) }
      }
    }
    return path
  }
}
