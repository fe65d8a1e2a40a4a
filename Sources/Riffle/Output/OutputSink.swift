/// Where finished outputs go. Each appears whole or not at all. Several threads write to one sink.
package protocol OutputSink: Sendable {
  func write(_ bytes: [UInt8], named name: String) throws
  func frameFolder(named name: String) throws -> any FrameFolder
  /// A file to write piece by piece, or nil if the sink takes this one only whole.
  func stagedFile(named name: String) throws -> StagedFile?
  /// Throws if the map of a sheet would replace something else.
  func checkPlace(ofMap name: String) throws
}

extension OutputSink {
  package func stagedFile(named name: String) -> StagedFile? { nil }
  package func checkPlace(ofMap name: String) {}
}

/// A folder of frames that is being written. Dropped before ``commit()``, it leaves nothing behind.
package protocol FrameFolder: AnyObject, Sendable {
  func write(_ bytes: [UInt8], named name: String) throws
  func commit() throws
}

/// Collects outputs in memory. A frame's name is `folder/frame`.
package final class MemorySink: OutputSink {
  private final class Folder: FrameFolder {
    let name: String
    let sink: MemorySink
    let pending = Monitor([String: [UInt8]]())

    init(name: String, sink: MemorySink) {
      self.name = name
      self.sink = sink
    }

    func write(_ bytes: [UInt8], named file: String) { pending.update { $0[Path.join(name, file)] = bytes } }
    func commit() { sink.collected.update { $0.merge(pending.value) { $1 } } }
  }

  private let collected = Monitor([String: [UInt8]]())

  package init() {}

  package var files: [String: [UInt8]] { collected.value }

  package func write(_ bytes: [UInt8], named name: String) { collected.update { $0[name] = bytes } }
  package func frameFolder(named name: String) -> any FrameFolder { Folder(name: name, sink: self) }
}
