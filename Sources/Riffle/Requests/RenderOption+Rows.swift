import RiffleDocuments

extension RenderOption {
  static let row = Self(
    "row", .input, optional: \.input.rows,
    OptionSyntax<RowSelection>(
      placeholder: "ROWS", expected: "a whole number of 1 or more, a list such as 3-9,12, or COLUMN=VALUE",
      parse: { RowSelection($0) }, write: { $0.text }),
    "Use only these rows, counted from 1: 7, 3-9,12 or slug=hello")

  static let condition = Self(
    "where", .input, optional: \.input.condition,
    OptionSyntax<String>(placeholder: "EXPRESSION", expected: "an expression", parse: { $0.isEmpty ? nil : $0 }),
    "Use only the rows for which this is true, such as \"cost > 3\"")
}

extension RenderRequest {
  /// The one data row to draw, from 1, if it is chosen by its number. The document makes any other choice itself.
  package var row: Int? { input.rows?.number }
}
