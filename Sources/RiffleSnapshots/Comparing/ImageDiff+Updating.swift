import RiffleCodecs
import RiffleCore
import RiffleSystem

// Making the expected images match the actual ones.
extension ImageDiff {
  /// Refuses what would lose images by mistake.
  func checkUpdate(of expected: String, from actual: String, isActualEmpty: Bool) throws {
    let flag = "\(option: "update")"
    guard let target = Path.resolved(expected), Disk.isFolder(target) || Disk.status(of: target)?.isRegularFile == true
    else { throw RiffleError.input("\(flag) cannot write to \(expected.quoted)", remedy: "name a file or a folder") }
    guard Disk.isFolder(target) else { return }
    let (first, second) = (Path.join(target, ""), Path.join(Path.resolved(actual) ?? actual, ""))
    guard !first.hasPrefix(second), !second.hasPrefix(first) else {
      throw RiffleError.input(
        "one of \(expected.quoted) and \(actual.quoted) is inside the other", remedy: "give \(flag) separate folders")
    }
    guard !isActualEmpty else {
      throw RiffleError.input(
        "\(actual.quoted) holds no image, so \(flag) would remove all of those in \(expected.quoted)",
        remedy: "check that the images were made")
    }
  }

  /// Acts on a failed result. An actual file that cannot be read replaces nothing.
  func update(_ expected: String, from actual: String, after failure: SnapshotResult) throws -> SnapshotResult {
    var result = failure
    guard failure.status != .orphaned else {
      try Disk.remove(expected)
      result.status = .removed
      return result
    }
    let file = try ImageFile(actual, in: files, limits: limits)
    // A comparison that came to an end has read all of it.
    if failure.status != .changed { try file.checkEveryFrame() }
    try file.checkFormat(suits: expected)
    try Disk.write(file.bytes, to: expected)
    if failure.status == .error { (result.summary, result.reasons) = ("in place of a damaged file", []) }
    result.status = .recorded
    return result
  }
}

extension ImageFile {
  fileprivate func checkEveryFrame() throws {
    guard let decoder = try animation() else {
      _ = try pixels()
      return
    }
    while try placingErrors(decoder.next) != nil {}
  }

  fileprivate func checkFormat(suits target: String) throws {
    let suffix = Path.fileExtension(of: target)
    let named = ["apng": "png", "jpg": "jpeg"][suffix] ?? suffix
    guard suffix != Path.fileExtension(of: path), Self.extensions.contains(suffix),
      let format = ImageFormat(sniffing: bytes), "\(format)" != named
    else { return }
    throw RiffleError.input(
      "\(path.quoted) is \(format), so it cannot replace \(target.quoted)", remedy: "make both in one format")
  }
}
