import RiffleCore
import RiffleSystem

/// One row of data, cut down to the columns that the scene names.
struct DataRow: Sendable {
  /// What the rows of one file have in common.
  final class Origin: Sendable {
    let path: String
    /// What paths in the cells are relative to.
    let folder: String
    /// The separator of a CSV file, which tells whether `1,5` is a number.
    let separator: UInt8?

    /// Messages show a workbook's `sheet` after its path.
    init(path: String, sheet: String? = nil, separator: UInt8? = nil) {
      self.path = sheet.map { "\(path)[\($0)]" } ?? path
      self.separator = separator
      folder = Path.parent(of: path)
    }
  }

  /// The values that the row has, by `ColumnNames` slot.
  var cells: [Int: DataValue] = [:]
  var origin: Origin?
  var line: Int?
  /// From 1, among the rows of the data.
  var number: Int?
  /// The errors that keep the row from being used, and warnings.
  var diagnostics: [Diagnostic] = []
  /// Text in place of animated variables' own, by `ColumnNames.key(for:)`.
  var variables: [String: String] = [:]
  /// The values of `let`, `with` and `each`, by slot. An error matters only if its value is used.
  var locals: [Int: Result<Term, RiffleError>] = [:]
  var budget: WorkBudget?
  /// Collects the warnings that making a value from the row gives.
  var remarks: Monitor<[Diagnostic]>?

  var location: FileLocation? { origin.map { FileLocation(file: $0.path, line: line) } }

  var warnings: [Diagnostic] { placedDiagnostics.filter { $0.severity != .error } }

  /// Throws if the row could not be read.
  func check() throws {
    guard diagnostics.contains(where: { $0.severity == .error }) else { return }
    throw RiffleError(.input, placedDiagnostics.filter { $0.severity == .error })
  }

  private var placedDiagnostics: [Diagnostic] {
    RiffleError(.input, diagnostics).placed(at: location, row: number).diagnostics
  }
}
