import RiffleCore
import RiffleSystem

/// The disk, standard input and pipes. What can be read only once is kept, since rows are read more than once.
final class CommandLineFiles: FileSource {
  static let standardInput = "<stdin>"

  private let disk = DiskFiles()
  private let limits: Limits
  private let streamLimit: Limit
  private let namedPaths: [String]
  private let kept = Monitor(ExactDictionary<[UInt8]>())

  /// `streamLimit` bounds what is kept of each stream. Only `namedPaths`, those on the command line, may be named pipes.
  init(limits: Limits, streamLimit: Limit = .sceneBytes, namedPaths: [String]) {
    self.namedPaths = namedPaths
    self.limits = limits
    self.streamLimit = streamLimit
  }

  /// The path for a word of the command line, where `-` is standard input.
  static func path(for word: String) -> String { word == "-" ? standardInput : word }

  func open(_ path: String) throws -> any ByteStream {
    guard isStream(path) else { return try disk.open(path) }
    // Opening a named pipe waits for a writer, for ever if none comes. A shell's /dev/fd/N resolves to no path.
    guard namedPaths.contains(path) || Disk.status(of: path)?.isPipe != true || Path.resolved(path) == nil else {
      throw RiffleError.input("cannot read \(path.quoted): it is a named pipe", remedy: "save what it gives as a file")
    }
    let bytes = try kept.update { kept in
      let stream = { path == Self.standardInput ? FileDescriptor.standardInput : try self.disk.open(path) }
      let bytes = try kept[path] ?? stream().readAll { try limits.check(streamLimit, $0, of: path.quoted) }
      kept[path] = bytes
      return bytes
    }
    return MemoryStream(bytes)
  }

  func files(under path: String) throws -> [String]? { try disk.files(under: path) }

  func version(of path: String) -> String? { isStream(path) ? nil : disk.version(of: path) }

  private func isStream(_ path: String) -> Bool {
    path == Self.standardInput || Disk.status(of: path).map { !$0.isRegularFile && !$0.isFolder } ?? false
  }
}
