import RiffleCore

/// One pass over some rows.
protocol RowReader: AnyObject {
  func next() throws -> DataRow?
  /// The columns met so far.
  var columns: ColumnList { get }
  /// What was guessed or skipped so far.
  var remarks: [Diagnostic] { get }
  /// Rows of up to this size in all are kept, and not read again.
  var bytesWorthKeeping: Int { get }
}

extension RowReader {
  var bytesWorthKeeping: Int { 1 << 18 }
}
