import RiffleCore
import RiffleDocuments
import RiffleScene
import RiffleSystem
import RiffleViews
import Testing

/// A scene and the files beside it, in memory.
struct Sample {
  static let canvas = "canvas: {width: 100, height: 100}\n"

  var input: SceneInput
  var files: [String: [UInt8]]
  var limits = Limits()

  init(whole text: String, path: String = "s.yaml", files: [String: String] = [:], set: [String: String] = [:]) {
    input = SceneInput(path: path)
    input.overrides = set
    self.files = files.mapValues { Array($0.utf8) }.merging([path: Array(text.utf8)]) { $1 }
  }

  /// `text` starts on line 2, after a canvas.
  init(_ text: String, path: String = "s.yaml", files: [String: String] = [:], set: [String: String] = [:]) {
    self.init(whole: Self.canvas + text, path: path, files: files, set: set)
  }

  /// A card whose content is `view`, with rows from a file if there are any.
  init(view: String, data: String? = nil, named name: String = "d.csv") {
    self.init("card:\n  content: \(view)")
    if let data { use(Array(data.utf8), named: name) }
  }

  mutating func use(_ data: [UInt8], named name: String) {
    input.dataPath = name
    files[name] = data
  }

  func document() throws -> SceneDocument { try SceneDocument(input, files: MemoryFiles(files), limits: limits) }

  func entries() throws -> [SceneEntry] {
    let pass = try document().entries()
    var entries: [SceneEntry] = []
    while let entry = try pass.next() { entries.append(entry) }
    return entries
  }

  func scene() throws -> Scene { try #require(entries().first).scene() }
  func card() throws -> Card { try scene().cards.card(0) }
  func view() throws -> View { try #require(card().content) }
  func views() throws -> [View] { try entries().map { try #require($0.scene().cards.card(0).content) } }

  /// Each entry's text, or "!" and the line of its error.
  func texts() throws -> [String] {
    try entries().map { entry in
      do {
        return try entry.scene().cards.card(0).content?.text?.string ?? ""
      } catch {
        return "!\(RiffleError(error).diagnostics[0].location?.line ?? 0)"
      }
    }
  }

  /// The errors in reading it, or else in making its scenes.
  var errors: [Diagnostic] {
    do {
      for entry in try entries() { _ = try entry.scene() }
      return []
    } catch {
      return RiffleError(error).diagnostics
    }
  }

  /// Expects one error, with a place and a remedy, whose text has each of `parts`.
  func expectError(_ parts: String..., sourceLocation: SourceLocation = #_sourceLocation) {
    let errors = errors
    #expect(errors.count == 1, "\(errors)", sourceLocation: sourceLocation)
    guard let error = errors.first else { return }
    #expect(error.remedy != nil, "\(error)", sourceLocation: sourceLocation)
    for part in parts { #expect(error.description.contains(part), "\(error)", sourceLocation: sourceLocation) }
  }
}

extension View {
  var text: Text? { if case .text(let text) = content { text } else { nil } }
  var image: Image? { if case .image(let image) = content { image } else { nil } }
}
