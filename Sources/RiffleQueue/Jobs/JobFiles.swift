import RiffleCore
import RiffleSystem

/// What a job's files were when it was added, under the paths that its scene uses. It is stored as an asset too.
struct FileList: Sendable, StoredJSON {
  var hashes = ExactDictionary<String>()
  var folders = ExactDictionary<[String]>()
  /// Why a file could not be read, so that a worker says the same.
  var failures = ExactDictionary<[Diagnostic]>()
}

/// Another source, of which it keeps a copy of all that is asked for. Each file is read once, so what was checked is
/// what is stored, even if it came from a pipe or a URL.
final class CapturedFiles: FileSource {
  private let base: any FileSource
  private let spool: Spool
  private let sizeLimit: Int
  private let captured = Monitor(FileList())

  init(_ base: any FileSource, into spool: Spool, limits: Limits) {
    self.base = base
    self.spool = spool
    // Neither database holds a value of more than 1 GB.
    sizeLimit = max(limits[.imageBytes], limits[.sceneBytes]).clamped(to: 256 << 20...900 << 20)
  }

  var remote: (any RemoteFiles)? { base.remote }
  var list: FileList { captured.value }

  func open(_ path: String) throws -> any ByteStream { MemoryStream(try spool.bytes(of: hash(of: path))) }

  func files(under path: String) throws -> [String]? {
    try captured.update { list in
      if list.folders[path] == nil { list.folders[path] = try base.files(under: path) }
      return list.folders[path]
    }
  }

  /// A cache that knows this version never opens the file, so asking for it must capture the file as well.
  func version(of path: String) -> String? { try? hash(of: path) }

  private func hash(of path: String) throws -> String {
    let known = captured.update { (hash: $0.hashes[path], failure: $0.failures[path]) }
    if let hash = known.hash { return hash }
    if let failure = known.failure { throw RiffleError(.input, failure) }
    do {
      let hash = try spool.keep(version: base.version(of: path)) { try read(path) }
      // If two threads read it at once, both use the same copy.
      return captured.update { list in
        if list.hashes[path] == nil { list.hashes[path] = hash }
        return list.hashes[path] ?? hash
      }
    } catch let error as RiffleError where error.kind == .input {
      captured.update { $0.failures[path] = error.diagnostics }
      throw error
    }
  }

  private func read(_ path: String) throws -> [UInt8] {
    try base.open(path).readAll { size in
      guard size > sizeLimit else { return }
      throw RiffleError.input(
        "\(path.quoted) is past the queue's limit of \(sizeLimit.grouped) bytes in a file",
        remedy: "make it smaller, or split it over several jobs")
    }
  }
}

/// A job's files as a worker sees them: from the queue, and never from its own disk.
struct StoredFiles: FileSource {
  let list: FileList
  let asset: @Sendable (_ hash: String) throws -> [UInt8]

  func open(_ path: String) throws -> any ByteStream {
    if let hash = list.hashes[path] { return MemoryStream(try asset(hash)) }
    throw list.failures[path].map { RiffleError(.input, $0) }
      ?? RiffleError.input("\(path.quoted) was not stored with the job")
  }

  func files(under path: String) -> [String]? { list.folders[path] }
  func version(of path: String) -> String? { list.hashes[path] }
}
