/// A spreadsheet file, whose sheets are read a row at a time.
protocol Workbook: AnyObject {
  /// Starts a pass over a sheet, by default the first that is not hidden. Nil if there is no such sheet.
  func sheet(named name: String?) throws -> Sheet?
  func sheetNames() throws -> [String]
}
