import RiffleCore

/// An expression whose names have been found. Only a row's values are still to be put in.
struct BoundExpression: Sendable {
  /// Whether no row can change it. It may still throw, which matters only if its value is asked for.
  var isConstant = false
  var evaluate: @Sendable (DataRow) throws -> Term

  static func constant(_ term: Term) -> Self { Self(isConstant: true) { _ in term } }

  /// The value that `let`, `with` or `each` has put in a slot of the row.
  static func local(_ slot: Int) -> Self { Self { try $0.locals[slot]?.get() ?? Term(.text("")) } }

  /// Its value or its error, kept for whatever uses it.
  func result(for row: DataRow) -> Result<Term, RiffleError> { Result { try evaluate(row) }.mapError(RiffleError.init) }

  /// The same, with errors that name the expression, its place and the row's.
  func placed(at location: FileLocation, source: String) -> Self {
    Self(isConstant: isConstant) { [evaluate] row in
      do {
        return try evaluate(row)
      } catch {
        var error = RiffleError(error)
        for index in error.diagnostics.indices where error.diagnostics[index].location == nil {
          error.diagnostics[index].message += ", in \(source.quoted)" + (row.location.map { " for \($0)" } ?? "")
        }
        throw error.placed(at: location)
      }
    }
  }
}
