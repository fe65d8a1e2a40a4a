import RiffleDocuments

extension Scene {
  /// Reads a YAML or JSON scene file.
  ///
  /// - Parameters:
  ///   - path: The scene file.
  ///   - row: The data row to use, from 1, when each row is an output of its own. The default is the first.
  ///   - values: Values for placeholders, which beat the row's, as `--set` does.
  ///   - limits: Bounds on the file and its data.
  public init(contentsOf path: String, row: Int? = nil, values: [String: String] = [:], limits: Limits = Limits())
    throws
  {
    var input = SceneInput(path: path)
    input.overrides = values
    var resources = Resources()
    resources.folder = Path.parent(of: path)
    let document = try SceneDocument(input, files: DiskFiles(), limits: limits)
    self = try SceneTemplate.Entry(document.entry(row: row), warnings: document.warnings, resources: resources).scene()
  }
}
