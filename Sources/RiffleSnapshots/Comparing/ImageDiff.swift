import RiffleCodecs
import RiffleCore
import RiffleSystem

/// Compares two image files, or the images of the same name in two folders.
package struct ImageDiff: Sendable {
  /// Where diff images go.
  package enum Output: Sendable {
    /// A file or, when folders are compared, the folder for an image of each pair that fails.
    case path(String)
    case stream(FileDescriptor)

    fileprivate func write(_ png: [UInt8]) throws {
      switch self {
      case .path(let path): try Disk.write(png, to: path)
      case .stream(let stream): try stream.write(png)
      }
    }
  }

  package var tolerance = Tolerance.exact
  package var limits = Limits()
  package var threads = 1
  package var output: Output?
  /// Whether failures keep their pictures, for a report.
  package var keepsArtifacts = false

  private let files: any FileSource

  /// Images are read from `files`. Folders are always the disk's.
  package init(files: any FileSource) { self.files = files }

  private var outputPath: String? { if case .path(let path) = output { path } else { nil } }

  /// In folders a bad file is one failed result. For two files it is thrown.
  package func run(_ expected: String, _ actual: String, deliver: (SnapshotResult) throws -> Void) throws {
    try tolerance.validate()
    try check(expected, actual)
    guard Disk.isFolder(expected) else { return try deliver(compare(expected, actual, named: actual, into: output)) }
    let (old, new) = (try images(under: expected), try images(under: actual))
    var names = old.union(new).sorted().makeIterator()
    guard !old.isEmpty || !new.isEmpty else {
      throw RiffleError.input(
        "neither \(expected.quoted) nor \(actual.quoted) holds an image",
        remedy: "name folders of PNG, JPEG, WebP or GIF files")
    }
    try OrderedPipeline.run(threads: min(threads, max(old.count, new.count))) {
      names.next()
    } transform: { key, _ -> SnapshotResult in
      let name = key.text
      let diffPath = outputPath.map { Path.join($0, Self.diffName(for: name)) }
      // A diff from an earlier run would outlive the difference.
      if let diffPath, !Disk.isFolder(diffPath) { try Disk.remove(diffPath) }
      do {
        guard new.contains(key) else { return try lone(name, in: expected, status: .orphaned) }
        guard old.contains(key) else { return try lone(name, in: actual, status: .new) }
        return try compare(
          Path.join(expected, name), Path.join(actual, name), named: name, into: diffPath.map(Output.path),
          drawsMatches: false)
      } catch let error as RiffleError where error.kind == .input {
        return SnapshotResult(name: name, error: error)
      }
    } deliver: {
      try deliver($0)
    }
  }

  private static func diffName(for name: String) -> String {
    Path.fileExtension(of: name) == "png" ? name : name + ".png"
  }

  private func check(_ expected: String, _ actual: String) throws {
    for path in [expected, actual] where !Disk.exists(path) { _ = try files.open(path) }
    guard Disk.isFolder(expected) == Disk.isFolder(actual) else {
      throw RiffleError.input(
        "one of \(expected.quoted) and \(actual.quoted) is a folder, and the other is not",
        remedy: "name two images or two folders")
    }
    if case .stream = output, Disk.isFolder(expected) {
      throw RiffleError.input(
        "the diffs of two folders cannot go to standard output", remedy: "give \(option: "output") a folder")
    }
    guard let output = outputPath else { return }
    let target = Path.join(Path.normalized(output), "")
    for input in [expected, actual] {
      let source = Path.join(Path.normalized(input), "")
      guard target.hasPrefix(source) || source.hasPrefix(target) else { continue }
      throw RiffleError.input(
        "the diff at \(output.quoted) would be mixed up with \(input.quoted)",
        remedy: "give \(option: "output") a place of its own")
    }
    guard Disk.isFolder(expected) || Path.fileExtension(of: output) == "png" else {
      throw RiffleError.input(
        "the diff image is a PNG, but \(option: "output") is \(output.quoted)", remedy: "end the name in .png")
    }
  }

  private func images(under folder: String) throws -> Set<ExactString> {
    Set(
      try Disk.files(under: folder).filter {
        ImageFile.extensions.contains(Path.fileExtension(of: $0)) && !Path.isHidden($0)
      }.map(ExactString.init))
  }

  private func lone(_ name: String, in folder: String, status: SnapshotResult.Status) throws -> SnapshotResult {
    let file = try ImageFile(Path.join(folder, name), limits: limits)
    let pixels = try file.pixels()
    var result = SnapshotResult(name: name, status: status, summary: "only in \(folder.quoted)")
    result.differingPixels = pixels.width * pixels.height
    if keepsArtifacts {
      result.artifacts = [status == .new ? FrameImages(actual: file.bytes) : FrameImages(expected: file.bytes)]
    }
    return result
  }

  private func compare(
    _ first: String, _ second: String, named name: String, into output: Output?, drawsMatches: Bool = true
  ) throws -> SnapshotResult {
    let files = try [first, second].map { try ImageFile($0, in: self.files, limits: limits) }
    let isCopy = files[0].bytes == files[1].bytes
    let expected = try files[0].pixels()
    let actual = isCopy ? expected : try files[1].pixels()
    if !isCopy, let animation = files.first(where: \.isAnimated) {
      throw RiffleError.input(
        "this is an animation, and only stills can be compared here",
        remedy: "compare folders of frames, or use `riffle snapshot`", at: FileLocation(file: animation.path))
    }
    let comparison = Comparison(expected, actual, tolerance: tolerance)
    var result = SnapshotResult(name: name, comparison: comparison)
    if !isCopy, let deep = files.first(where: \.isDeep) {
      result.warnings = [
        Diagnostic(.warning, "its 16-bit channels are compared at 8 bits", at: FileLocation(file: deep.path))
      ]
    }
    guard comparison.isMatch ? drawsMatches && output != nil : keepsArtifacts || output != nil else { return result }
    let diff = try Comparison.diffImage(expected, actual, tolerance: tolerance, limits: limits).map(PNGEncoder().encode)
    if let diff { try output?.write(diff) }
    if diff == nil { result.reasons.append("a diff image of both sizes would be too large to draw") }
    if keepsArtifacts, !comparison.isMatch {
      result.artifacts = [
        FrameImages(differing: comparison.differing, expected: files[0].bytes, actual: files[1].bytes, diff: diff)
      ]
    }
    return result
  }
}
