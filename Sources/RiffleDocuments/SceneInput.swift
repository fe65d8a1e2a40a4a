/// A scene file, and what the command line adds to it.
package struct SceneInput: Sendable, Hashable {
  /// The path as it was given. Errors show it, and the scene's own paths are relative to its folder.
  package var path: String
  /// A file of rows, in place of the scene's `data`.
  package var dataPath: String?
  /// The encoding of the data file's text, if it is not one that is read unasked.
  package var dataEncoding: String?
  /// Values for placeholders, which beat the row's.
  package var overrides: [String: String] = [:]
  /// The rows to draw, if not all.
  package var rows: RowSelection?
  /// An expression that the rows to draw make true.
  package var condition: String?
  /// The size of a scene that is a bare element.
  package var width: Int?
  package var height: Int?

  package init(path: String) { self.path = path }
}

extension SceneInput {
  /// The same for every spelling of a placeholder's name.
  package static func identity(ofPlaceholder name: String) -> String { ColumnNames.key(for: name) }
}
