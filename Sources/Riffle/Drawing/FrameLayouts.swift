import RiffleDisplay

/// Lays out a scene's canvas and cards for the values that its variables have in one frame after another.
///
/// What no variable changes keeps the layout that all threads share. One thread uses this at a time.
final class FrameLayouts {
  /// A card or the canvas, as the variables last made it.
  private struct Entry<Model, Layout> {
    var variables: [String: VariableValue]
    var model: Model
    var layout: Layout
    /// Differs whenever `model` does.
    var version: Int
    var loader: ContentLoader
    var loaderUses: Int
  }

  /// A loader keeps each text that it has shaped. That spares the texts that stay, but a counter's would pile up.
  private static let mostLoaderUses = 64

  private let source: Scene
  private let shared: SceneLayers
  private let context: RenderContext
  private var variables: [String: VariableValue]
  private var scene: Scene?
  private var isSettled = false
  private var cards: [Int: Entry<(card: Card, style: TextStyle), CardLayout>] = [:]
  private var canvas: Entry<View, CanvasContent>?
  private var lastVersion = 0

  /// `shared` has `scene` with its variables at their last values.
  init(_ scene: Scene, shared: SceneLayers, context: RenderContext) {
    (source, self.shared, self.context, variables) = (scene, shared, context, shared.variables)
  }

  /// Moves to a frame. Warnings are kept only if it `isSettled`, since on the way a growing box may rightly cut text.
  func show(_ state: FrameState, isSettled: Bool) throws {
    if !cards.isEmpty {
      let shown = Set(state.poses.map(\.source))
      cards = cards.filter { shown.contains($0.key) }
    }
    guard state.variables != variables else { return }
    scene =
      state.variables == shared.variables
      ? nil
      : try naming(state.variables) { try source.with(state.variables).withComputedCanvas(limits: context.limits) }
    (variables, self.isSettled) = (state.variables, isSettled)
  }

  /// Calls `body` with a card's layout, and a version that is 0 for the shared one.
  func withCard<Result>(_ pose: CardPose, _ body: (CardLayout, _ version: Int) throws -> Result) throws -> Result {
    guard let entry = try naming(variables, { try changedCard(pose) }) else {
      return try shared.withLayout(of: pose.source, size: pose.size) { try body($0, 0) }
    }
    if isSettled { shared.record(entry.layout.warnings, of: pose.source, row: entry.model.card.row, isExtra: true) }
    return try naming(variables) { try entry.model.card.placingErrors { try body(entry.layout, entry.version) } }
  }

  /// Calls `body` with the canvas's layout, and a version that is 0 for the shared one.
  func withCanvas<Result>(_ body: (CanvasContent, _ version: Int) throws -> Result) throws -> Result {
    guard let entry = try naming(variables, changedCanvas) else { return try shared.withCanvas { try body($0, 0) } }
    if isSettled { shared.record(entry.layout.warnings, of: SceneLayers.canvasSource, row: nil, isExtra: true) }
    return try naming(variables) { try body(entry.layout, entry.version) }
  }

  /// Whether the variables are as they are in the shared layouts.
  var isShared: Bool { scene == nil }

  private func changedCard(_ pose: CardPose) throws -> Entry<(card: Card, style: TextStyle), CardLayout>? {
    guard let scene else { return nil }
    let last = cards[pose.source]
    if last?.variables == variables { return last }
    let model = (
      card: try scene.computedCard(source: pose.source, limits: context.limits), style: scene.canvas.textStyle
    )
    if try shared.withCard(pose.source, { model == ($0, shared.scene.canvas.textStyle) }) { return nil }
    cards[pose.source] = try entry(after: last, for: model, isSame: ==) { loader in
      try model.card.placingErrors { try CardLayout(model.card, size: pose.size, in: scene, loader: loader) }
    }
    return cards[pose.source]
  }

  private func changedCanvas() throws -> Entry<View, CanvasContent>? {
    guard let scene, scene.canvas != shared.scene.canvas else { return nil }
    canvas = try entry(after: canvas, for: scene.canvas, isSame: ==) {
      try CanvasContent(scene.canvas, size: scene.size, loader: $0)
    }
    return canvas
  }

  private func entry<Model, Layout>(
    after last: Entry<Model, Layout>?, for model: Model, isSame: (Model, Model) -> Bool,
    layOut: (ContentLoader) throws -> Layout
  ) throws -> Entry<Model, Layout> {
    if var last, isSame(last.model, model) {
      last.variables = variables
      return last
    }
    let kept = last.flatMap { $0.loaderUses < Self.mostLoaderUses ? $0 : nil }
    let loader = kept?.loader ?? context.makeContentLoader()
    let layout = try layOut(loader)
    shared.recordFonts(of: loader)
    lastVersion += 1
    return Entry(
      variables: variables, model: model, layout: layout, version: lastVersion, loader: loader,
      loaderUses: (kept?.loaderUses ?? 0) + 1)
  }

  /// Runs `body`, and says in any error what the variables were.
  private func naming<Result>(_ values: [String: VariableValue], _ body: () throws -> Result) throws -> Result {
    do {
      return try body()
    } catch let error as RiffleError where error.kind == .input {
      throw error.naming(values)
    }
  }
}

extension RiffleError {
  /// The error, for a scene whose animated variables had these values.
  func naming(_ values: [String: VariableValue]) -> RiffleError {
    guard !values.isEmpty else { return self }
    let list = values.sorted { $0.key < $1.key }.prefix(8).map { "\($0.key.quoted) is \($0.value.text)" }
    var error = self
    for index in diagnostics.indices {
      error.diagnostics[index].message += ", while \(list.joined(separator: " and "))"
    }
    return error
  }
}
