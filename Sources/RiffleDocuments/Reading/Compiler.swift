import RiffleCore
import RiffleSystem

/// What is known while a scene's nodes become values: where placeholders get theirs, and every fault so far.
final class Compiler {
  /// Which rows the values being read can see.
  enum BindingScope {
    case rows
    /// None, for the reason given.
    case noRows(because: String)
  }

  /// Thrown once a fault is on record, so that whatever holds the faulty value gives up without a second message.
  struct Abandoned: Error {}

  let limits: Limits
  /// The scene file.
  let path: String
  /// What paths in the scene are relative to.
  let folder: String
  var bindings: Bindings
  var template = TemplateState()
  /// For the expressions that no row can change.
  let constantBudget: WorkBudget
  var scope = BindingScope.rows
  /// The key whose value is being read.
  private(set) var key = "the scene"
  var expansion: Expansion
  var viewCount = 0
  var viewDepth = 0
  var stepCount = 0
  /// The rows that `insert` and `append` steps bring in.
  var addedRows: [DataRow] = []
  var addedColumns = ColumnList()
  private(set) var diagnostics: [Diagnostic] = []
  private var reported: Set<Diagnostic> = []
  private var errorCount = 0

  init(path: String, bindings: Bindings, limits: Limits) {
    self.limits = limits
    (self.path, self.bindings) = (path, bindings)
    constantBudget = WorkBudget(limits: limits)
    expansion = Expansion(limits: limits)
    folder = Path.parent(of: path)
  }

  /// Aliases repeat a fault, and one mention of it is enough.
  func report(_ diagnostic: Diagnostic) {
    if diagnostic.severity == .error { errorCount += 1 }
    guard diagnostic.severity == .error || diagnostics.count < 100, reported.insert(diagnostic).inserted else { return }
    diagnostics.append(diagnostic)
  }

  func warn(_ message: String, remedy: String, at location: FileLocation?) {
    report(Diagnostic(.warning, message, remedy: remedy, at: location))
  }

  func checkViewLimits(depth: Int) throws {
    // Only the first view past the limit says so.
    guard viewCount - 1 <= limits[.views] else { throw Abandoned() }
    try limits.check(.views, viewCount, of: "the number of views")
    try limits.check(.nesting, depth, of: "the view tree")
  }

  func checkDeclarationCount(_ count: Int) throws {
    guard count <= 200 else { throw RiffleError.input("the style has over 200 declarations", remedy: "use fewer") }
  }

  /// Runs `body`, and records its error in place of throwing it. After very many errors it runs nothing more.
  func attempt<Value>(at location: FileLocation?, _ body: () throws -> Value) -> Value? {
    guard errorCount < 200 else { return nil }
    do {
      return try body()
    } catch is Abandoned {
      return nil
    } catch {
      for diagnostic in RiffleError(error).placed(at: location).diagnostics { report(diagnostic) }
      return nil
    }
  }

  /// Reads every item, so that each one's faults are recorded, and gives up afterwards if any had one.
  func each<Item, Value>(_ items: [Item], at location: (Item) -> FileLocation, _ read: (Item) throws -> Value) throws
    -> [Value]
  {
    let values = items.compactMap { item in attempt(at: location(item)) { try read(item) } }
    guard values.count == items.count else { throw Abandoned() }
    return values
  }

  /// Runs `body` with `key` as the one whose value is being read.
  func reading<Value>(_ key: String, _ body: () throws -> Value) rethrows -> Value {
    let outer = self.key
    defer { self.key = outer }
    self.key = key
    return try body()
  }

  /// Throws every error on record, in the order of the file.
  func finish() throws {
    let errors = diagnostics.filter { $0.severity == .error }.sorted {
      ($0.location?.line ?? 0, $0.location?.column ?? 0) < ($1.location?.line ?? 0, $1.location?.column ?? 0)
    }
    if !errors.isEmpty { throw RiffleError(.input, errors) }
  }

  /// The error for a value of the wrong kind.
  func wrongKind(_ node: Node, expected: String, remedy: String) -> RiffleError {
    let remedy = node.isCutByComment ? Node.commentRemedy : node.isNull ? "give it a value, or remove it" : remedy
    return .input("\(key) needs \(expected), not \(node.shown)", remedy: remedy, at: node.location)
  }
}
