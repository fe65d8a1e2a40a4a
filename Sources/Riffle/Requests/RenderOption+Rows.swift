import RiffleDocuments

extension RenderOption {
  static let row = Self("row", .input, optional: \.row, .whole(1...1_000_000_000), "Use only this row, counted from 1")
}

extension RenderRequest {
  /// The one data row to draw, from 1.
  package var row: Int? {
    get { input.row }
    set { input.row = newValue }
  }
}
