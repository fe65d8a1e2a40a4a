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

  package init() {}

  package mutating func paint(_ commands: [PaintCommand], in frame: PixelRect, with painter: Painter) throws -> Painting
  {
    // With nothing to compare to, the best guess is that the next list will be the same.
    let shared = last.map { zip(commands, $0.commands).prefix { $0 == $1 }.count } ?? commands.count
    if last?.base.frame != frame || last?.baseCount ?? 0 > shared { last = nil }
    if let last, shared == commands.count, shared == last.commands.count { return last.painting }
    // Lines of text are quick to paint and often agree by chance, so they alone are no reason to extend the base.
    let isBaseEnough = last.map { commands[$0.baseCount..<shared].allSatisfy(\.isGlyphs) } ?? false
    let work: Work
    if isBaseEnough, let earlier = last.take() {
      work = try Self.repaint(earlier, as: commands, sharing: shared, with: painter)
    } else {
      var (base, count) = last.take().map { ($0.base, $0.baseCount) } ?? (Layer(frame: frame), 0)
      try painter.paint(commands[count..<shared], on: &base)
      var layer = base
      let touched = try painter.paint(commands[shared...], on: &layer)
      work = Work(commands: commands, base: base, baseCount: shared, touched: touched, painting: Painting(layer))
    }
    last = work
    return work.painting
  }

  /// Rubs out the commands above the base and paints the new ones, in place unless the earlier painting is still in use.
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
    layer.copy(before.bounds, from: base)
    let touched = try painter.paint(commands[count...], on: &layer)
    let changed = [before, touched].flatMap { $0.dropFirst(shared - count).dropLast(sharedEnd) }.bounds
    return Work(
      commands: commands, base: base, baseCount: count, touched: touched,
      painting: Painting(layer, from: (generation, changed)))
  }
}

extension PaintCommand {
  fileprivate var isGlyphs: Bool { if case .glyphs = self { true } else { false } }
}
