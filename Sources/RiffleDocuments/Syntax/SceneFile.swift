import RiffleCore
import RiffleSyntax
import RiffleSystem

/// A scene file's nodes, before any key has a meaning.
struct SceneFile {
  var root: Node
  /// Faults that did not stop the reading, and remarks.
  var diagnostics: [Diagnostic]
  /// The bytes of the file and of those that it includes.
  var sources: [[UInt8]] = []

  /// Reads a scene, with what it includes.
  init(path: String, files: any FileSource, limits: Limits) throws {
    self = try Includes.expand(
      SceneFile(alone: path, files: files, limits: limits), at: path, files: files, limits: limits)
  }

  init(alone path: String, files: any FileSource, limits: Limits) throws {
    let bytes = try files.contents(of: path, within: .sceneBytes, of: limits)
    try self.init(bytes, path: path, limits: limits)
    sources = [bytes]
  }

  private init(_ bytes: [UInt8], path: String, limits: Limits) throws {
    func scan() throws -> TextScanner {
      try TextScanner(MemoryStream(bytes), path: path, limits: limits, isSizeChecked: true)
    }

    let scanner = try scan()
    let start = try scanner.lookahead().lazy.filter { !$0.isSpace }
    let suffix = Path.fileExtension(of: path)
    guard suffix == "json" || start.starts(with: "{\"".utf8), !start.isEmpty else {
      try self.init(yaml: scan())
      return
    }
    do {
      try self.init(json: scanner)
    } catch {
      // YAML in braces can start as JSON does.
      guard suffix != "json", let file = try? SceneFile(yaml: scan()) else { throw error }
      self = file
    }
  }

  private init(json scanner: TextScanner) throws {
    let parser = JSONParser(scanner)
    root = try parser.document()
    diagnostics = parser.problems + [scanner.remark].compactMap { $0 }
  }

  private init(yaml scanner: TextScanner) throws {
    let parser = YAMLParser(scanner)
    guard let root = try parser.document() else {
      throw RiffleError.input(
        "the scene is empty", remedy: "start one with `riffle init`",
        at: FileLocation(file: scanner.path, line: 1, column: 1))
    }
    self.root = root
    diagnostics = parser.problems + [scanner.remark].compactMap { $0 }
  }
}
