/// A place in a file.
public struct FileLocation: Sendable, Hashable, Codable, CustomStringConvertible {
  /// The file's path, as it was given.
  public var file: String
  /// The line, from 1.
  public var line: Int?
  /// The column, from 1.
  public var column: Int?

  package init(file: String, line: Int? = nil, column: Int? = nil) {
    self.file = file
    self.line = line
    self.column = column
  }

  /// `file:line:column`, without the parts that are unknown.
  public var description: String {
    ([file] + [line, column].compactMap { $0.map(String.init) }).joined(separator: ":")
  }
}

/// An error, a warning or a note: where it is, its cause and what to do about it.
public struct Diagnostic: Sendable, Hashable, Codable, CustomStringConvertible {
  /// How much a diagnostic matters.
  public enum Severity: String, Sendable, Codable {
    /// The work, or one row of it, failed.
    case error
    /// The output was made, but is probably not what was meant.
    case warning
    /// Something worth knowing, which `--strict` leaves alone.
    case note
  }

  /// How much it matters.
  public var severity: Severity
  /// The cause, in lower case with no full stop.
  public var message: String
  /// What to do about it.
  public var remedy: String?
  /// The place in a file.
  public var location: FileLocation?
  /// The data row, from 1.
  public var row: Int?
  /// The `id` of the view.
  public var view: String?

  package init(
    _ severity: Severity, _ message: String, remedy: String? = nil, at location: FileLocation? = nil,
    row: Int? = nil, view: String? = nil
  ) {
    self.severity = severity
    self.message = message
    self.remedy = remedy
    self.location = location
    self.row = row
    self.view = view
  }

  /// `file:line:column: severity: cause`, with the remedy on a second line.
  public var description: String {
    let subject = [row.map { "row \($0)" }, view.map { "view \($0.quoted)" }].compactMap { $0 }.joined(separator: ", ")
    let parts = [location?.description ?? "", severity.rawValue, subject, message]
    return parts.filter { !$0.isEmpty }.joined(separator: ": ") + (remedy.map { "\n  \($0)" } ?? "")
  }

  package var json: JSON {
    .object(omittingNil: [
      "severity": severity.rawValue, "message": JSON.message(message), "remedy": remedy.map(JSON.message),
      "file": location?.file,
      "line": location?.line, "column": location?.column, "row": row, "view": view,
    ])
  }
}
