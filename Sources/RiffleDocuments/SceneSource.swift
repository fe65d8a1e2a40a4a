import RiffleCore
import RiffleSystem

/// A scene file that is parsed once, and from which documents with other data are made.
package final class SceneSource: Sendable {
  /// The scene's file and those that it includes.
  package let paths: [String]
  private let file: SceneFile
  private let limits: Limits
  /// A scene is compiled for the columns that its data has. These are the sets of them that were met last.
  private let recent = Monitor([(input: SceneInput, scene: CompiledScene)]())

  package init(path: String, files: any FileSource, limits: Limits) throws {
    let watched = WatchedFiles(files)
    file = try SceneFile(path: path, files: watched, limits: limits)
    (paths, self.limits) = (watched.record.paths, limits)
  }

  /// The names that a row could fill, sorted.
  package var placeholders: [String] { Bindings(root: file.root, input: SceneInput(path: "")).rowNames.sorted() }

  package func document(_ input: SceneInput, files: any FileSource) throws -> SceneDocument {
    SceneDocument(try CompiledScene(file, input: input, files: files, limits: limits))
  }

  /// The same, without compiling again if an earlier row had the same columns.
  package func documentOfOneRow(_ input: SceneInput, files: any FileSource) throws -> SceneDocument {
    for (earlier, compiled) in recent.value where earlier == input {
      if let refilled = try compiled.refilled(from: files) { return SceneDocument(refilled) }
    }
    let compiled = try CompiledScene(file, input: input, files: files, limits: limits)
    recent.update { $0 = [(input, compiled)] + $0.prefix(7) }
    return SceneDocument(compiled)
  }

  /// Throws for the faults that no data could mend.
  package func check(_ input: SceneInput, files: any FileSource) throws {
    _ = try CompiledScene(file, input: input, files: files, limits: limits, readsData: false)
  }
}
