import RiffleCore

/// Results under a prefix in a bucket, published by copying inside the store.
struct S3Place: ResultPlace {
  let client: S3Client
  let prefix: S3Path

  private static let contentTypes = [
    "png": "image/png", "apng": "image/apng", "jpg": "image/jpeg", "jpeg": "image/jpeg", "gif": "image/gif",
    "webp": "image/webp", "json": "application/json",
  ]

  func write(_ bytes: [UInt8], named name: String, in stage: String) throws {
    let type = Self.contentTypes[Path.fileExtension(of: name)] ?? "application/octet-stream"
    try client.put(bytes, at: prefix.appending(stage).appending(name), contentType: type)
  }

  func publish(files: [String], frameFolders: [String: [String]], from stage: String) throws {
    func move(_ name: String) throws {
      try client.copy(prefix.appending(stage).appending(name), to: prefix.appending(name))
    }
    try files.forEach(move)
    for (folder, names) in frameFolders {
      // A bucket cannot swap a folder in one step. The manifest goes last, so it never names a frame that is missing.
      for name in names.sorted(by: { Self.isFrame($0) && !Self.isFrame($1) }) { try move("\(folder)/\(name)") }
      let current = Set(names)
      for object in try client.list(prefix.appending("\(folder)/frame-")) {
        let name = Path.name(of: object.key)
        if Self.isFrame(name), !current.contains(name), object == prefix.appending("\(folder)/\(name)") {
          try client.delete(object)
        }
      }
    }
  }

  func discard(_ stage: String) throws { try client.list(prefix.appending(stage + "/")).forEach(client.delete) }

  func read(_ file: ResultFile) throws -> [UInt8] { try client.get(prefix.appending(file.name), sizeLimit: file.bytes) }

  private static func isFrame(_ name: String) -> Bool {
    let number = name.dropFirst("frame-".count).dropLast(".png".count)
    return name == "frame-\(number).png" && number.count >= 4 && number.allSatisfy { $0.isASCII && $0.isNumber }
  }
}
