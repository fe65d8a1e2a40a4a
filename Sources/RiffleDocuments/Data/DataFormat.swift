import RiffleCore
import RiffleSystem

/// A file of rows, and what a scene wants of it.
struct DataSource: Sendable {
  var path: String
  var files: any FileSource
  var encoding: String?
  var names: ColumnNames
  var limits: Limits
  var options = DataOptions()

  /// Starts a pass over the rows. The extension decides the format, and failing that the first lines.
  func open() throws -> any RowReader {
    if let listing = try files.files(under: path) { return try PostRows(self, listing: listing) }
    let suffix = Path.fileExtension(of: path)
    return try (DataFormat.all.first { $0.extensions.contains(suffix) } ?? .anyText).open(self)
  }

  /// Starts reading the file as text.
  func scanner() throws -> TextScanner {
    try TextScanner(files.open(path), path: path, limits: limits, encoding: encoding)
  }
}

/// How a file of rows is written. Each format opens its own bytes.
struct DataFormat: Sendable {
  var extensions: [String]
  var open: @Sendable (DataSource) throws -> any RowReader

  static let all: [DataFormat] = [
    .csv,
    .json,
    .jsonLines,
    .yaml,
    .workbook,
  ]

  private static let workbook = DataFormat(extensions: ["xlsx", "xlsm", "xltx", "xlsb", "xls", "ods", "ots", "numbers"])
  {
    try WorkbookRows($0)
  }
}
