import RiffleDocuments

extension SceneTemplate {
  /// One output of a template.
  public struct Entry: Sendable {
    /// A safe file name with no extension, from the scene's `name` or the output's number.
    public let name: String
    /// The data row, from 1, when each row is an output of its own.
    public let row: Int?
    fileprivate let make: @Sendable () throws -> Scene

    /// Makes the scene. It throws if the row is bad, which costs no other entry.
    public func scene() throws -> Scene { try make() }
  }

  /// A template's outputs, in order. It can be gone through once.
  ///
  /// If the data stops being readable, the last entry throws the error.
  public struct Scenes: Sequence, IteratorProtocol {
    private var nextEntry: (() throws -> SceneEntry?)?
    private let warnings: [Diagnostic]
    private let resources: Resources

    init(_ next: @escaping () throws -> SceneEntry?, warnings: [Diagnostic], resources: Resources) {
      (nextEntry, self.warnings, self.resources) = (next, warnings, resources)
    }

    /// The next output, or nil after the last.
    public mutating func next() -> Entry? {
      do {
        return try nextEntry?().map { Entry($0, warnings: warnings, resources: resources) }
      } catch {
        nextEntry = nil
        return Entry(name: "", row: nil) { throw error }
      }
    }
  }
}

extension SceneTemplate.Entry {
  /// `warnings` are those of the whole document.
  init(_ entry: SceneEntry, warnings: [Diagnostic], resources: Resources) {
    self.init(name: entry.name, row: entry.row) {
      var scene = try entry.scene()
      (scene.warnings, scene.resources) = (warnings + entry.warnings, resources)
      return scene
    }
  }
}
