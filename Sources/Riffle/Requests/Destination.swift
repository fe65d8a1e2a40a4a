import RiffleCodecs

/// Where a request's outputs go, and under what names.
struct Destination: Sendable {
  let folder: String
  let format: OutputFormat
  private(set) var warnings: [Diagnostic] = []
  /// The name of the only output. Nil when each is named after its row.
  private let fixedName: String?

  /// `namesRows` is whether outputs have names of their own, and `count` how many there are.
  init(_ request: RenderRequest, hasTimeline: Bool, namesRows: Bool, count: Int) throws {
    let isFolder = request.output.map { $0.hasSuffix("/") || Disk.isFolder($0) } ?? false
    let named = request.output.flatMap {
      $0.hasSuffix("/") ? nil : OutputFormat(fileExtension: Path.fileExtension(of: $0))
    }
    format = request.format ?? named ?? (hasTimeline && request.time == nil ? .frames : .png)

    let stem = Path.stem(of: request.input.path)
    let sceneName = stem.isEmpty || stem.hasPrefix("<") || stem.allSatisfy { $0 == "." } ? "scene" : stem
    let ownName = namesRows ? nil : Self.name(sceneName, in: format)
    guard let output = request.output else {
      (folder, fixedName) = (namesRows ? "Output/\(sceneName)" : "Output", ownName)
      return
    }
    guard !output.isEmpty, !output.utf8.contains(0) else {
      throw RiffleError.input("the output path is empty or has a NUL")
    }
    // Data with one row today may have more tomorrow, and a script's -o should mean the same on both days.
    let isRowFolder =
      namesRows && named == nil && format != .frames && !Disk.exists(output) && !Self.looksLikeMedia(output)
    if count > 1 || isRowFolder || isFolder && format != .frames {
      if request.format == nil, !isFolder, Self.looksLikeMedia(output) { _ = try Self.format(namedBy: output) }
      if named != nil, count > 1 {
        warnings = [
          Diagnostic(.note, "\(output.quoted) is a folder, with a file for each row", remedy: "--row picks one")
        ]
      }
      (folder, fixedName) = (output, ownName)
      return
    }
    (folder, fixedName) = Self.split(output)
    if request.format == nil, !isFolder, format != .frames || Self.looksLikeMedia(output) {
      _ = try Self.format(namedBy: output)
    }
    if let named, named.mediaType != format.mediaType, named != .png || format != .apng {
      warnings = [
        Diagnostic(.warning, "\(output.quoted) will hold \(format.rawValue), which is not what its name says")
      ]
    }
  }

  func name(ofRow rowName: String) -> String { fixedName ?? Self.name(rowName, in: format) }

  /// The format that a path's extension asks for, or nil if it has none.
  static func format(namedBy path: String) throws -> OutputFormat? {
    let suffix = Path.fileExtension(of: path)
    if suffix.isEmpty { return nil }
    if let format = OutputFormat(fileExtension: suffix) { return format }
    throw RiffleError.input(
      "Riffle does not write .\(suffix) files",
      remedy: "use .png, .jpg, .gif, .apng or .webp, or a folder for frames, which ffmpeg can make a video of")
  }

  /// A path as the folder that holds it and its name there.
  static func split(_ path: String) -> (folder: String, name: String) {
    let path = ["", ".", ".."].contains(Path.name(of: path)) ? Path.resolved(path) ?? path : path
    return (Path.parent(of: path), Path.name(of: path))
  }

  private static func name(_ stem: String, in format: OutputFormat) -> String {
    format == .frames ? stem : "\(stem).\(format.fileExtension)"
  }

  /// A folder may well have a dot in its name, but nobody means `flip.mp4` as one.
  private static func looksLikeMedia(_ path: String) -> Bool {
    ["mp4", "mov", "webm", "avif", "svg", "pdf", "bmp", "tif", "tiff", "heic", "zip"].contains(
      Path.fileExtension(of: path))
  }
}
