import Synchronization

/// Where a scene's images, fonts and data come from, besides the disk.
public struct Resources: Sendable {
  /// A file in memory. Copies of the resources share it, so that its digest is worked out once.
  package final class File: Sendable {
    package let bytes: [UInt8]
    package let digest = Mutex<String?>(nil)

    fileprivate init(_ bytes: [UInt8]) { self.bytes = bytes }
  }

  /// Whether a path that is not among these files is read from the disk. Turn it off for scenes that others wrote.
  public var readsDisk: Bool
  /// Gives the bytes of an image whose source is an `http` or `https` URL. With none, such an image is an error.
  ///
  /// A render asks for several URLs at a time, and keeps what it gets. What this throws is that image's error.
  public var imageLoader: (@Sendable (_ url: String) async throws -> [UInt8])?

  package private(set) var files = ExactDictionary<File>()
  /// The folder of the scene file, which the scene's paths start from.
  package var folder = "."

  /// Creates resources that hold `files`, each under the path that the scene uses for it.
  public init(files: [String: [UInt8]] = [:], readsDisk: Bool = true) {
    self.readsDisk = readsDisk
    for (path, bytes) in files { self[path] = bytes }
  }

  /// The bytes of a file in memory. It hides a file on the disk that has the same path.
  public subscript(path: String) -> [UInt8]? {
    get { files[path]?.bytes }
    set { files[path] = newValue.map(File.init) }
  }
}
