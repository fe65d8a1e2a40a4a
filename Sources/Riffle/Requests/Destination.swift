import RiffleCodecs
import RiffleDocuments

/// What a request's `output` is a path in.
package enum OutputPlace: Sendable {
  /// This machine's disk, where what is there already has a say in what the path means.
  case disk
  /// Somewhere that is not looked at, such as a bucket.
  case remote
  /// Nowhere that is looked at either. The path is known to be the only output's own, unless it ends in a slash.
  case settled
}

/// Where a request's outputs go, and under what names.
struct Destination: Sendable {
  let folder: String
  let format: OutputFormat
  private(set) var warnings: [Diagnostic] = []
  /// The name of the only output. Nil when each is named after its row.
  private let fixedName: String?

  /// `count` is how many outputs there are.
  init(_ request: RenderRequest, document: SceneDocument, count: Int, place: OutputPlace, pages: PagePlan?) throws {
    let output = try request.output.map { try OutputPath($0, in: place) }
    format =
      pages?.format ?? request.format ?? output?.format
      ?? (document.hasTimeline && request.time == nil ? .frames : .png)
    let namesRows = pages.map { !$0.format.holdsEveryRow } ?? (document.isOnePerRow || document.hasNames || count > 1)
    let sceneName = Self.sceneName(of: request)
    let ownName = namesRows ? nil : Self.name(sceneName, in: format)
    guard let output else {
      (folder, fixedName) = (namesRows ? "Output/\(sceneName)" : "Output", ownName)
      return
    }

    // Data with one row today may have more tomorrow, and a script's -o should mean the same on both days.
    let becomesFolder = namesRows && place != .settled && output.mayBeNewFolder
    let holdsOutputs =
      count > 1 || place == .settled && output.isFolder || !format.isFolder && (output.isFolder || becomesFolder)
    let isFile = !holdsOutputs && !format.isFolder
    if request.format == nil, !output.isFolder, isFile || output.namesOtherMedia {
      _ = try Self.format(namedBy: output.path)
    }
    if holdsOutputs, output.exists, !output.isFolder {
      throw RiffleError.input(
        "\(output.path.quoted) is a file, and each row needs one of its own",
        remedy: "name a folder with \(option: "output"), or pick one row with \(option: "row")")
    }
    (folder, fixedName) = holdsOutputs ? (output.path, ownName) : Self.split(output.path)

    guard let named = output.format else { return }
    let shown = output.path.quoted
    if count > 1 {
      warnings = [
        Diagnostic(.note, "\(shown) is a folder, with a file for each row", remedy: "\(option: "row") picks one")
      ]
    } else if !holdsOutputs, named.mediaType != format.mediaType, (named, format) != (.png, .apng) {
      warnings = [Diagnostic(.warning, "\(shown) will hold \(format.name), which is not what its name says")]
    }
  }

  var namesEachRow: Bool { fixedName == nil }

  func name(ofRow rowName: String) -> String { fixedName ?? Self.name(rowName, in: format) }

  /// The format that a path's extension asks for, or nil if it has none.
  static func format(namedBy path: String) throws -> OutputFormat? {
    let suffix = Path.fileExtension(of: path)
    if suffix.isEmpty { return nil }
    if let format = OutputFormat(fileExtension: suffix) { return format }
    throw RiffleError.input(
      "Riffle does not write .\(suffix) files",
      remedy: "use \(OutputFormat.extensionList), or a folder for frames")
  }

  /// A path as the folder that holds it and its name there.
  static func split(_ path: String) -> (folder: String, name: String) {
    let path = ["", ".", ".."].contains(Path.name(of: path)) ? Path.resolved(path) ?? path : path
    return (Path.parent(of: path), Path.name(of: path))
  }

  private static func name(_ stem: String, in format: OutputFormat) -> String {
    format.isFolder ? stem : "\(stem).\(format.fileExtensions[0])"
  }

  private static func sceneName(of request: RenderRequest) -> String {
    let name = request.project.map { split($0).name } ?? Path.stem(of: request.input.path)
    return name.hasPrefix("<") || name.allSatisfy { $0 == "." } ? "scene" : name
  }
}

/// What the spelling of `-o`, and what is there already, say about it.
private struct OutputPath {
  private static let otherMedia = ["mov", "avif", "bmp", "tif", "tiff", "heic", "zip"]

  let path: String
  let exists: Bool
  /// Whether it is a folder already, or ends in a slash.
  let isFolder: Bool
  /// The format that its extension names.
  let format: OutputFormat?

  init(_ path: String, in place: OutputPlace) throws {
    guard !path.isEmpty, !path.utf8.contains(0) else {
      throw RiffleError.input("the output path is empty or has a NUL")
    }
    self.path = path
    let status = place == .disk ? Disk.status(of: path) : nil
    (exists, isFolder) = (status != nil, path.hasSuffix("/") || status?.isFolder == true)
    format = path.hasSuffix("/") ? nil : OutputFormat(fileExtension: Path.fileExtension(of: path))
  }

  /// A folder may well have a dot in its name, but nobody means `flip.mp4` as one.
  var namesOtherMedia: Bool { Self.otherMedia.contains(Path.fileExtension(of: path)) }

  var mayBeNewFolder: Bool { format == nil && !namesOtherMedia && !exists }
}
