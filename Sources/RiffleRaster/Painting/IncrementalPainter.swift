import RiffleCore

/// Paints one list of commands after another, and keeps the pixels of the commands that they start with in common.
///
/// The rest is painted just as it would be from a blank layer, so the pixels never depend on what came before.
package struct IncrementalPainter {
  private struct Work {
    var commands: [PaintCommand]
    /// The first `baseCount` commands, painted.
    var base: Layer
    var baseCount: Int
    /// The pixels that each later command touched.
    var touched: [PixelRect]
    var painting: Painting
  }

  private var last: Work?
  /// How many commands each of the last few lists had in common with the one before it.
  private var recentlyShared: [Int] = []

  package init() {}

  package mutating func paint(_ commands: [PaintCommand], in frame: PixelRect, with painter: Painter) throws -> Painting
  {
    // With nothing to compare to, the best guess is that the next list will be the same.
    let shared = last.map { zip(commands, $0.commands).prefix { $0 == $1 }.count } ?? commands.count
    let isSameDesign = last?.base.frame == frame && shared > 0
    if last?.base.frame != frame || last?.baseCount ?? 0 > shared { last = nil }
    if let last, shared == commands.count, shared == last.commands.count { return last.painting }
    // A base that grows on a chance agreement has to be painted afresh for the next list.
    recentlyShared = isSameDesign ? recentlyShared.suffix(3) + [shared] : []
    let steady = max(last?.baseCount ?? 0, recentlyShared.min() ?? shared)
    // Lines of text are quick to paint and often agree by chance, so they alone are no reason to extend the base.
    let isBaseEnough = last.map { commands[$0.baseCount..<steady].allSatisfy(\.isGlyphs) } ?? false
    let work: Work
    if isBaseEnough, let earlier = last.take() {
      work = try Self.repaint(earlier, as: commands, sharing: shared, with: painter)
    } else {
      var (base, count) = last.take().map { ($0.base, $0.baseCount) } ?? (Layer(frame: frame), 0)
      try painter.paint(commands[count..<steady], on: &base)
      var layer = base
      let touched = try painter.paint(commands[steady...], on: &layer)
      let painting = Painting(layer, of: commands)
      work = Work(commands: commands, base: base, baseCount: steady, touched: touched, painting: painting)
    }
    last = work
    return work.painting
  }

  /// Erases the commands above the base and paints the new ones, in place unless the earlier painting is still in use.
  private static func repaint(
    _ earlier: consuming Work, as commands: [PaintCommand], sharing shared: Int, with painter: Painter
  )
    throws -> Work
  {
    let (base, count, before, generation) = (
      earlier.base, earlier.baseCount, earlier.touched, earlier.painting.generation
    )
    // A command that reads its backdrop can spread a change under it to all of its own area.
    let sharedEnd = zip(commands[shared...].reversed(), earlier.commands[shared...].reversed())
      .prefix { $0 == $1 && !$0.readsBackdrop }.count
    var layer = earlier.painting.layer
    _ = consume earlier
    let areAreasApart = before.reduce(0) { $0 + $1.area } < before.bounds.area
    // What is about to be covered need not be erased, unless a command reads it first.
    let covered = commands[count...].prefix { !$0.readsBackdrop }.map(\.opaqueArea).max { $0.area < $1.area } ?? .empty
    for area in areAreasApart ? before : [before.bounds] {
      for part in area.subtracting(covered) { layer.copy(part, from: base) }
    }
    let touched = try painter.paint(commands[count...], on: &layer)
    let changed = [before, touched].flatMap { $0.dropFirst(shared - count).dropLast(sharedEnd) }.bounds
    return Work(
      commands: commands, base: base, baseCount: count, touched: touched,
      painting: Painting(layer, from: (generation, changed), of: commands))
  }
}

extension PaintCommand {
  fileprivate var isGlyphs: Bool { if case .glyphs = self { true } else { false } }
}
