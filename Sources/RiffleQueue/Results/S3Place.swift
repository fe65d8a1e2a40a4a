import Riffle

/// Results under a prefix in a bucket, published by copying inside the store.
struct S3Place: ResultPlace {
  let client: S3Client
  let prefix: S3Path

  func write(_ bytes: [UInt8], named name: String, in staging: String) throws {
    try client.put(bytes, at: prefix.appending(staging).appending(name), contentType: ResultFile.mediaType(of: name))
  }

  func publish(files: [String], frameFolders: [String: [String]], from staging: String) throws {
    func move(_ names: [String]) throws {
      try Self.together(names) { try client.copy(prefix.appending(staging).appending($0), to: prefix.appending($0)) }
    }
    try move(files)
    for (folder, names) in frameFolders {
      // A bucket cannot swap a folder in one step. The manifest goes last, so it never names a frame that is missing.
      try move(names.filter(FrameManifest.isFrameName).map { Path.join(folder, $0) })
      try move(names.filter { !FrameManifest.isFrameName($0) }.map { Path.join(folder, $0) })
      let current = Set(names)
      let stale = try client.list(prefix.appending(Path.join(folder, "frame-"))).filter { object in
        let name = Path.name(of: object.key)
        return FrameManifest.isFrameName(name) && !current.contains(name)
          && object == prefix.appending(Path.join(folder, name))
      }
      try Self.together(stale) { try client.delete($0) }
    }
  }

  func discard(_ staging: String) throws {
    try Self.together(client.list(prefix.appending(staging + "/"))) { try client.delete($0) }
  }

  func removal(ofFolder name: String) throws -> FolderRemoval? {
    try client.list(prefix.appending(name + "/")).isEmpty ? nil : { try discard(name) }
  }

  func read(_ file: ResultFile) throws -> [UInt8] { try client.get(prefix.appending(file.name), sizeLimit: file.bytes) }

  /// A request is nearly all waiting, so several are kept in flight.
  private static func together<Item: Sendable>(_ items: [Item], _ request: @Sendable (Item) throws -> Void) throws {
    var rest = items[...]
    try OrderedPipeline.run(
      threads: items.count.clamped(to: 1...8), next: { rest.popFirst() }, transform: { item, _ in try request(item) },
      deliver: { _ in })
  }
}
