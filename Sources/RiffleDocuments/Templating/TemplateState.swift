/// What the compiler knows of the expressions, loops and components around the value that it is reading.
struct TemplateState {
  /// What belongs to one top-level key. Each is worked out for a row on its own.
  struct Stage {
    /// By position under `let`. Nil for one with a fault.
    var lets: [Int: BoundExpression?] = [:]
    /// The `let`s that depend on the row, each after those that it uses.
    var assignments: [(slot: Int, value: BoundExpression)] = []
    var symbols: Resolved<RichText.Symbols>?
  }

  var stage = Stage()
  /// The values of `each` and `with`, by key.
  var locals: [String: BoundExpression] = [:]
  var usedLocals: Set<String> = []
  /// How many of the `let`s, from the top, a name may mean.
  var visibleLets = Int.max
  var readLets: Set<Int> = []
  /// The `use` values whose components are being read.
  var uses: [Node] = []
  /// How deep the expression being bound is, with the `let`s that it uses.
  var depth = 0
  /// How many `if`s and `each`es lie above the value being read.
  var conditionDepth = 0
  var dateOrder: CivilDate.Order?
  /// Nil until the data has been read.
  var rowCount: Int?
  var needsBudget = false
  var usesRowNumber = false
  var usesRowCount = false
  var hasRichText = false
  private var slotCount = 0

  mutating func newSlot() -> Int {
    slotCount += 1
    return slotCount
  }
}

extension Compiler {
  /// The variables that the timeline animates, by key. What uses one is worked out from `DataRow.variables`.
  var animatedVariables: Set<String> { bindings.animatedVariables }

  /// Reads a value that rows are handed to, and makes it work out the `let`s that it uses first.
  func staged<Value>(_ read: () throws -> Resolved<Value>) rethrows -> Resolved<Value> {
    (template.stage, template.needsBudget) = (TemplateState.Stage(), false)
    let value = try read()
    guard template.needsBudget, value.constant == nil else { return value }
    return .perRow { [assignments = template.stage.assignments, limits] row in
      var row = row
      row.budget = WorkBudget(limits: limits)
      for (slot, expression) in assignments { row.locals[slot] = expression.result(for: row) }
      return try value.value(for: row)
    }
  }

  /// Runs `body` with some more names, or with other values for them.
  func binding<Value>(_ locals: [String: BoundExpression], _ body: () throws -> Value) rethrows -> Value {
    let outer = template.locals
    defer { template.locals = outer }
    template.locals.merge(locals) { $1 }
    return try body()
  }
}
