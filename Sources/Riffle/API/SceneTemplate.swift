import FoundationEssentials
import RiffleDocuments

/// A scene file that is read and checked once, and then filled any number of times, from any number of threads.
public struct SceneTemplate: Sendable {
  /// The files of the scenes that it makes.
  public var resources: Resources

  package private(set) var input: SceneInput
  /// The folder that was named in place of the scene's file.
  private(set) var project: String?
  let source: SceneSource
  /// Rows that a program gave, as JSON.
  private var rows: [UInt8]?
  /// What a command reads through, in place of `resources`.
  private var ownFiles: (any FileSource)?

  /// Reads a YAML or JSON scene file, and throws for every fault that does not depend on its rows.
  ///
  /// - Parameters:
  ///   - path: The scene file.
  ///   - values: Values for placeholders, which beat every row's, as `--set` does.
  ///   - resources: Files in memory, and a loader for URLs.
  ///   - limits: Bounds on the file and its data.
  public init(
    contentsOf path: String, values: [String: String] = [:], resources: Resources = Resources(),
    limits: Limits = Limits()
  ) throws {
    (self.resources, input) = (resources, SceneInput(path: path))
    (self.resources.folder, input.overrides) = (Path.parent(of: path), values)
    source = try SceneSource(path: path, files: self.resources.source(), limits: limits)
    try source.check(input, files: self.resources.source())
  }

  /// Reads a scene from YAML or JSON text. Its paths start from `folder`, and messages call it `<text>`.
  public init(
    text: String, folder: String = ".", values: [String: String] = [:], resources: Resources = Resources(),
    limits: Limits = Limits()
  ) throws {
    var resources = resources
    resources["<text>"] = Array(text.utf8)
    try self.init(contentsOf: Path.join(folder, "<text>"), values: values, resources: resources, limits: limits)
  }

  /// For a command, which leaves all checking to the run.
  package init(_ request: RenderRequest, files: any FileSource) throws {
    (resources, input, project, ownFiles) = (Resources(), request.input, request.project, files)
    source = try SceneSource(path: input.path, files: files, limits: request.limits)
  }

  /// The names that its placeholders and expressions take from a row, in lower case.
  public var placeholders: [String] { source.placeholders }

  /// The scene for one row, in place of the scene's own data. The row is a dictionary, or a model of your own.
  public func scene(with row: some Encodable) throws -> Scene {
    var filled = try filled(with: [row])
    (filled.input.rows, filled.input.condition) = (nil, nil)
    let document = try source.documentOfOneRow(filled.input, files: filled.files())
    return try Entry(document.entry(row: nil), warnings: document.warnings, resources: ownResources).scene()
  }

  /// The same template with these rows in place of its data. Each is a dictionary, or a model of your own.
  ///
  /// A `Date` is given to the scene as ISO 8601, in UTC.
  public func filled(with rows: some Sequence<some Encodable>) throws -> SceneTemplate {
    let encoder = JSONEncoder()
    (encoder.dateEncodingStrategy, encoder.outputFormatting) = (.iso8601, .sortedKeys)
    var filled = filled(fromFile: Path.join(Path.parent(of: input.path), Self.rowsName))
    do {
      filled.rows = Array(try encoder.encode(Array(rows)))
    } catch {
      throw RiffleError.input("the rows cannot be encoded: \(error)")
    }
    return filled
  }

  /// The same template with a file's rows in place of its data, as `--data` and `--encoding` give.
  public func filled(fromFile path: String, encoding: String? = nil) -> SceneTemplate {
    changed { ($0.input.dataPath, $0.input.dataEncoding, $0.rows) = (path, encoding, nil) }
  }

  /// Keeps only the rows with these numbers, counted from 1.
  public func selecting(rows: ClosedRange<Int>...) -> SceneTemplate { changed { $0.input.rows = .numbers(rows) } }

  /// Keeps only the rows whose cell in `column` is `value`.
  public func selecting(column: String, equalTo value: String) -> SceneTemplate {
    changed { $0.input.rows = .matching(column: column, value: value) }
  }

  /// Keeps only the rows that make an expression true, such as `"cost > 3"`.
  public func selecting(where expression: String) -> SceneTemplate { changed { $0.input.condition = expression } }

  /// Gives a scene that is a bare element a size, in place of 1200 × 630.
  public func sized(width: Int? = nil, height: Int? = nil) -> SceneTemplate {
    changed { ($0.input.width, $0.input.height) = (width, height) }
  }

  /// Starts a pass over its outputs, which holds one row at a time.
  public func scenes() throws -> Scenes {
    let document = try document(files: files())
    return Scenes(try document.pass(row: input.rows?.number), warnings: document.warnings, resources: ownResources)
  }

  func document(files: any FileSource) throws -> SceneDocument { try source.document(input, files: files) }

  func files(cancellation: Cancellation = Cancellation()) -> any FileSource {
    var resources = ownResources
    resources[Self.rowsName] = rows
    return ownFiles ?? resources.source(cancellation: cancellation)
  }

  private static let rowsName = "<rows>.json"

  /// A caller may have replaced the resources, and with them their folder.
  private var ownResources: Resources {
    var resources = resources
    resources.folder = Path.parent(of: input.path)
    return resources
  }

  private func changed(_ change: (inout SceneTemplate) -> Void) -> SceneTemplate {
    var template = self
    change(&template)
    return template
  }
}
