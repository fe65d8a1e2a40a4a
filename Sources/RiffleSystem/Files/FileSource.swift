import RiffleCore

/// Where a render's scene, data, images and fonts come from.
///
/// Every read goes through one of these, so a queued job can bring its own files and a server can fence them in.
package protocol FileSource: Sendable {
  /// Opens `path`, or an image's URL. Throws an `input` error if it is missing or out of reach.
  func open(_ path: String) throws -> any ByteStream
  /// Every file under `path`, sorted and relative to it, or nil if `path` is not a folder.
  func files(under path: String) throws -> [String]?
  /// Text that is the same only while the contents are, in any source. Caches are keyed by it. Nil if unknown.
  func version(of path: String) -> String?
  /// What serves this source's URLs, if anything does.
  var remote: (any RemoteFiles)? { get }
}

/// Fetches files by URL, and can do so before they are opened.
package protocol RemoteFiles: Sendable {
  /// Fetches `url`. Until the result is dropped, opening it gives the same bytes, or the same error, with no wait.
  func hold(_ url: String) -> any HeldFile
}

package protocol HeldFile: AnyObject, Sendable {
  var byteCount: Int { get }
}

extension FileSource {
  package var remote: (any RemoteFiles)? { nil }

  /// A whole file, held to one of the limits.
  package func contents(of path: String, within limit: Limit, of limits: Limits) throws -> [UInt8] {
    try open(path).readAll { try limits.check(limit, $0, of: path.quoted) }
  }
}

extension Path {
  /// Whether an image's source is an `http` or `https` URL.
  package static func isRemote(_ source: String) -> Bool {
    let start = source.prefix(8).lowercased()
    return start.hasPrefix("http://") || start.hasPrefix("https://")
  }

  /// Whether an image's source holds its own bytes.
  package static func isDataURI(_ source: String) -> Bool { source.prefix(5).lowercased() == "data:" }
}

/// The machine's own files.
package struct DiskFiles: FileSource {
  package init() {}

  package func open(_ path: String) throws -> any ByteStream {
    guard !Path.isRemote(path) else {
      throw RiffleError.input(
        "\(path.quoted) is a URL, and no host is allowed",
        remedy: "download it, or name its host with \(option: "allow-host")")
    }
    return try FileDescriptor(reading: path)
  }

  package func files(under path: String) throws -> [String]? { Disk.isFolder(path) ? try Disk.files(under: path) : nil }

  package func version(of path: String) -> String? { Disk.status(of: path)?.version }
}

/// Files held in memory, under the paths that the scene uses for them.
package struct MemoryFiles: FileSource {
  private let contents: ExactDictionary<[UInt8]>

  package init(_ contents: [String: [UInt8]]) { self.init(pairs: contents.map { ($0.key, $0.value) }) }
  package init(pairs: [(String, [UInt8])]) { contents = ExactDictionary(pairs) }

  package func open(_ path: String) throws -> any ByteStream {
    guard let bytes = contents[path] else {
      throw RiffleError.input("cannot read \(path.quoted): no such file or directory")
    }
    return MemoryStream(bytes)
  }

  package func files(under path: String) -> [String]? {
    let prefix = Path.join(path, "").utf8
    let names = contents.keys.filter { $0.utf8.starts(with: prefix) }.map {
      String(decoding: $0.utf8.dropFirst(prefix.count), as: UTF8.self)
    }
    return names.isEmpty ? nil : names.sorted()
  }

  package func version(of path: String) -> String? { contents[path].map(Digest.sha256) }
}
