import RiffleCore

/// One pass over some rows.
protocol RowReader: AnyObject {
  func next() throws -> DataRow?
  /// The columns met so far.
  var columns: ColumnList { get }
  /// What was guessed or skipped so far.
  var remarks: [Diagnostic] { get }
}
