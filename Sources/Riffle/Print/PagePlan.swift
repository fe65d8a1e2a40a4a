import RiffleCodecs
import RiffleDocuments

/// Which rows go on which page, for a request whose outputs are pages or a PDF of them.
struct PagePlan: Sendable {
  /// One side of a sheet, whose cards are not made yet.
  struct Side: Sendable {
    var name: String
    /// Each shows the right face already.
    var entries: [SceneEntry]
    var isBack = false
  }

  /// One of the scene's page layouts, fitted to its cards.
  struct Layout: Sendable {
    var name: String
    var settings: PageLayout
    var grid: PageGrid
  }

  let format: OutputFormat
  /// Nil when each row and face is a page of its own.
  let layout: Layout?
  /// Pixels to the point.
  let scale: Double
  /// With no layout, a row with a back counts once.
  let sideCount: Int
  private let batch: SceneBatch
  private let faces: [Face]
  /// The size that every card on a page is cut to, and its bleed.
  private var cardShape: (size: Size, bleed: Double)?

  var outputCount: Int { format.holdsEveryRow ? 1 : sideCount }

  /// Nil if each output of the request is one row.
  init?(_ batch: SceneBatch) throws {
    let request = batch.request
    let format =
      request.format ?? request.output.flatMap { OutputFormat(fileExtension: Path.fileExtension(of: $0)) } ?? .png
    guard request.print.pages != nil || format.holdsEveryRow else { return nil }
    (self.batch, self.format) = (batch, format)
    guard let name = request.print.pages else {
      (layout, scale, faces, sideCount) = (nil, request.scale, [], try batch.rowCount() * request.print.outputsPerRow)
      return
    }
    guard format.holdsEveryRow || format.pictureEncoder != nil && !format.isFolder else {
      throw RiffleError.input("pages cannot be \(format.name)", remedy: "use png, jpeg, webp or pdf")
    }
    let scene = try Self.firstScene(of: batch)
    guard let settings = scene.printing.pages[name] else {
      let known = scene.printing.pages.keys.sorted()
      throw RiffleError.input(
        "the scene has no page layout \(name.quoted)",
        remedy: known.isEmpty ? "add one, as in `pages: {\(name): {size: A4}}`" : name.suggestion(from: known))
    }
    let card = try scene.onlyCard()
    let (size, bleed) = (try card.printSize(), settings.keepsBleed ? card.bleed : 0)
    (layout, scale) = try Self.fit(
      settings, named: name, card: size, bleed: bleed, dpi: scene.dpi ?? 96, scale: request.scale,
      isVector: format.isVector)
    cardShape = (size, bleed)
    faces = request.print.faces?.list ?? (settings.backs == .none ? [.front] : [.front, .back])
    let capacity = layout?.grid.capacity ?? 1
    sideCount = (try batch.rowCount() + capacity - 1) / capacity * faces.count
  }

  /// Starts a pass over the sides. Each call of the result gives the next one.
  func sides() throws -> () throws -> Side? {
    let nextRow = try batch.rows()
    var (waiting, sheet) = ([Side](), 0)
    return {
      if waiting.isEmpty {
        var rows: [SceneEntry] = []
        while rows.count < layout?.grid.capacity ?? 1, let row = try nextRow() { rows.append(row) }
        sheet += 1
        waiting = rows.isEmpty ? [] : sides(ofSheet: sheet, rows: rows).reversed()
      }
      return waiting.popLast()
    }
  }

  private func sides(ofSheet number: Int, rows: [SceneEntry]) -> [Side] {
    let options = batch.request.print
    guard let layout else {
      let hasBack = batch.request.time == nil && (try? rows[0].scene().onlyCard())?.back != nil
      let faces: [Face?] = options.faces?.list ?? (hasBack ? [.front, .back] : [nil])
      return faces.map { face in
        Side(
          name: rows[0].name,
          entries: [rows[0].variant(repeatsWarnings: face == faces[0]) { options.apply(to: &$0, face: face) }])
      }
    }
    let (stem, isAtRest) = (
      "\(OutputNames.safe(layout.name) ?? "page")-\(number.padded(to: 2))", batch.request.time == nil
    )
    return faces.map { face in
      let entries = rows.map { row in
        row.variant(repeatsWarnings: face == faces[0]) { scene in
          try checkShape(of: scene.onlyCard(), keepsBleed: layout.settings.keepsBleed)
          options.apply(to: &scene, face: face)
          (scene.printing.isCardOnly, scene.printing.isTrimmed) = (true, !layout.settings.keepsBleed)
          if isAtRest { scene.timeline = [] }
        }
      }
      return Side(name: faces == [.front] ? stem : "\(stem)-\(face.rawValue)", entries: entries, isBack: face == .back)
    }
  }

  private func checkShape(of card: Card, keepsBleed: Bool) throws {
    guard let cardShape, case let size = try card.printSize(),
      size != cardShape.size || keepsBleed && card.bleed != cardShape.bleed
    else { return }
    throw RiffleError.input(
      "the card is \(size.width.plain) × \(size.height.plain) with a bleed of \(card.bleed.plain), unlike the first one",
      remedy: "the cards on a page are all alike, so print each size with \(option: "row") or \(option: "where")",
      at: card.location)
  }

  /// The layouts and the card's size come from the first row that can be read. The run reports the others.
  private static func firstScene(of batch: SceneBatch) throws -> Scene {
    let nextRow = try batch.rows()
    var firstError: (any Error)?
    while let row = try nextRow() {
      do { return try row.scene() } catch { firstError = firstError ?? error }
    }
    throw firstError ?? RiffleError.input("there is no row to put on a page")
  }

  /// Finds the grid, and the largest scale up to the one asked for that keeps a page's picture within `maxSide`.
  private static func fit(
    _ settings: PageLayout, named name: String, card: Size, bleed: Double, dpi: Double, scale asked: Double,
    isVector: Bool
  ) throws -> (layout: Layout, scale: Double) {
    let cell = Size(width: card.width + 2 * bleed, height: card.height + 2 * bleed)
    var grid = try PageGrid(settings, cell: cell, bleed: bleed, dpi: dpi)
    if isVector { return (Layout(name: name, settings: settings, grid: grid), asked) }
    let most = Double(settings.maxSide ?? .max)
    var scale = min(asked, most / max(grid.size.width, grid.size.height))
    guard settings.paper == nil else { return (Layout(name: name, settings: settings, grid: grid), scale) }
    // A virtual table cuts the picture into equal parts, so every cell is a whole number of pixels.
    while true {
      let pixels = cell.pixels(scale: scale)
      grid = try PageGrid(settings, cell: pixels.rect.scaled(by: 1 / scale).size, bleed: bleed, dpi: dpi)
      let page = grid.size.pixels(scale: scale)
      if Double(max(page.width, page.height)) <= most {
        return (Layout(name: name, settings: settings, grid: grid), scale)
      }
      guard pixels.width > 1 else {
        throw RiffleError.input(
          "the cards do not fit in \(most.plain) px", remedy: "raise `maxSide`", at: settings.location)
      }
      scale = Double(pixels.width - 1) / cell.width
    }
  }
}
