import RiffleCodecs
import RiffleCore
import RiffleSystem

/// Compares two image files, or the images of the same name in two folders, as `riffle diff` does.
///
/// GIF, APNG and WebP animations are compared frame by frame.
public struct ImageDiff: Sendable {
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

  /// How far two pictures, or two frames, may differ.
  public var tolerance: Tolerance
  /// Bounds on the size of the files, and on their frames.
  public var limits = Limits()
  /// How many pairs are compared at once.
  public var threads = 1
  /// Whether an image that only the actual folder has passes.
  public var allowsNew = false
  /// Whether the expected images that fail are replaced, added and removed. No other file is touched.
  public var updates = false
  /// Whether failures keep their pictures, for the page of a ``SnapshotReport``.
  public var keepsPictures = false
  /// Where to write the diff image or, for folders, an image for each pair that fails.
  public var outputPath: String? {
    get { if case .path(let path) = output { path } else { nil } }
    set { output = newValue.map(Output.path) }
  }
  package var output: Output?

  let files: any FileSource

  /// Creates a comparison of files on the disk.
  public init(tolerance: Tolerance = .exact) { (self.tolerance, files) = (tolerance, DiskFiles()) }

  /// Images are read from `files`. Folders are always the disk's.
  package init(files: any FileSource) { (tolerance, self.files) = (.exact, files) }

  /// Compares two files or two folders. In folders a bad file is one failed result, and for two files it is thrown.
  public func run(_ expected: String, _ actual: String) throws -> SnapshotReport {
    var report = SnapshotReport(title: "Image differences", labels: (expected, actual))
    try tolerance.validate()
    try check(expected, actual)
    if Disk.isFolder(expected) {
      try compareFolders(expected, actual) { report.add($0) }
    } else {
      if updates { try checkUpdate(of: expected, from: actual, isActualEmpty: false) }
      let result = try compare(expected, actual, named: actual, into: output)
      report.add(updates && result.isFailure ? try update(expected, from: actual, after: result) : result)
    }
    return report
  }

  /// Compares the bytes of two image files. Nothing is written.
  public func compare(expected: [UInt8], actual: [UInt8]) throws -> SnapshotResult {
    try tolerance.validate()
    var diff = ImageDiff(files: MemoryFiles(["expected": expected, "actual": actual]))
    (diff.tolerance, diff.limits, diff.keepsPictures) = (tolerance, limits, keepsPictures)
    return try diff.compare("expected", "actual", named: "actual", into: nil)
  }

  private func compareFolders(_ expected: String, _ actual: String, deliver: (SnapshotResult) -> Void) throws {
    let (old, new) = (try images(under: expected), try images(under: actual))
    var names = old.union(new).sorted().makeIterator()
    guard !old.isEmpty || !new.isEmpty else {
      throw RiffleError.input(
        "neither \(expected.quoted) nor \(actual.quoted) holds an image",
        remedy: "name folders of PNG, JPEG, WebP or GIF files")
    }
    if updates { try checkUpdate(of: expected, from: actual, isActualEmpty: new.isEmpty) }
    try OrderedPipeline.run(threads: threads.clamped(to: 1...min(256, max(old.count, new.count)))) {
      names.next()
    } transform: { key, _ -> SnapshotResult in
      let name = key.text
      func failing(_ body: () throws -> SnapshotResult) throws -> SnapshotResult {
        do {
          return try body()
        } catch let error as RiffleError where error.kind == .input {
          return SnapshotResult(name: name, error: error)
        }
      }
      let (first, second) = (Path.join(expected, name), Path.join(actual, name))
      let diffPath = outputPath.map { Path.join($0, Self.diffName(for: name)) }
      // A diff from an earlier run would outlive the difference.
      if let diffPath, !Disk.isFolder(diffPath) { try Disk.remove(diffPath) }
      var result = try failing {
        guard new.contains(key) else { return try lone(name, in: expected, status: .orphaned) }
        guard old.contains(key) else { return try lone(name, in: actual, status: .new) }
        return try compare(first, second, named: name, into: diffPath.map(Output.path), drawsMatches: false)
      }
      if updates, result.isFailure, new.contains(key) || result.status == .orphaned {
        return try failing { try update(first, from: second, after: result) }
      }
      if allowsNew, result.status == .new {
        (result.status, result.differingPixels, result.reasons) = (.passed, nil, ["new images are allowed"])
      }
      return result
    } deliver: {
      deliver($0)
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
    if keepsPictures {
      result.artifacts = [status == .new ? FrameImages(actual: file.bytes) : FrameImages(expected: file.bytes)]
    }
    return result
  }

  private func compare(
    _ first: String, _ second: String, named name: String, into output: Output?, drawsMatches: Bool = true
  ) throws -> SnapshotResult {
    let files = try [first, second].map { try ImageFile($0, in: self.files, limits: limits) }
    let isCopy = files[0].bytes == files[1].bytes
    let warnings = files.filter { $0.isDeep && !isCopy }.prefix(1).map {
      Diagnostic(.warning, "its 16-bit channels are compared at 8 bits", at: FileLocation(file: $0.path))
    }
    if !isCopy,
      let animation = try AnimationComparison(
        files[0], files[1], tolerance: tolerance, limits: limits, keepsImages: keepsPictures || output != nil)
    {
      var result = animation.result(named: name)
      result.warnings = warnings
      if let diff = result.artifacts.first?.diff {
        try output?.write(diff)
      } else if drawsMatches, let output {
        let picture = try files[0].pixels()
        try Comparison.diffImage(picture, picture, tolerance: tolerance, limits: limits).map(PNGEncoder().encode)
          .map(output.write)
      }
      if !keepsPictures { result.artifacts = [] }
      return result
    }
    let expected = try files[0].pixels()
    let actual = isCopy ? expected : try files[1].pixels()
    let comparison = Comparison(expected, actual, tolerance: tolerance)
    var result = SnapshotResult(name: name, comparison: comparison)
    result.warnings = warnings
    guard comparison.isMatch ? drawsMatches && output != nil : keepsPictures || output != nil else { return result }
    let diff = try Comparison.diffImage(expected, actual, tolerance: tolerance, limits: limits).map(PNGEncoder().encode)
    if let diff { try output?.write(diff) }
    if diff == nil { result.reasons.append("a diff image of both sizes would be too large to draw") }
    if keepsPictures, !comparison.isMatch {
      result.artifacts = [
        FrameImages(differing: comparison.differing, expected: files[0].bytes, actual: files[1].bytes, diff: diff)
      ]
    }
    return result
  }
}
