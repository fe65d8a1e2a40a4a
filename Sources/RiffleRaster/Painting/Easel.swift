import RiffleCore

/// Paints one display list after another, and keeps the pixels of the marks that they start with in common.
///
/// The rest is painted just as it would be from a blank layer, so the pixels never depend on what came before.
package struct Easel {
  private struct Work {
    var marks: [Mark]
    /// The first `baseCount` marks, painted.
    var base: Layer
    var baseCount: Int
    /// The pixels that each later mark touched.
    var touched: [PixelRect]
    var painting: Painting
  }

  private var last: Work?

  package init() {}

  package mutating func paint(_ marks: [Mark], in frame: PixelRect, with painter: Painter) throws -> Painting {
    // With nothing to compare to, the best guess is that the next list will be the same.
    let shared = last.map { zip(marks, $0.marks).prefix { $0 == $1 }.count } ?? marks.count
    if last?.base.frame != frame || last?.baseCount ?? 0 > shared { last = nil }
    if let last, shared == marks.count, shared == last.marks.count { return last.painting }
    // Lines of text are quick to paint and often agree by chance, so they alone are no reason to extend the base.
    let isBaseEnough = last.map { marks[$0.baseCount..<shared].allSatisfy(\.isGlyphs) } ?? false
    let work: Work
    if isBaseEnough, let earlier = last.take() {
      work = try Self.repaint(earlier, as: marks, sharing: shared, with: painter)
    } else {
      var (base, count) = last.take().map { ($0.base, $0.baseCount) } ?? (Layer(frame: frame), 0)
      try painter.paint(marks[count..<shared], on: &base)
      var layer = base
      let touched = try painter.paint(marks[shared...], on: &layer)
      work = Work(marks: marks, base: base, baseCount: shared, touched: touched, painting: Painting(layer))
    }
    last = work
    return work.painting
  }

  /// Rubs out the marks above the base and paints the new ones, in place unless the earlier painting is still in use.
  private static func repaint(_ earlier: consuming Work, as marks: [Mark], sharing shared: Int, with painter: Painter)
    throws -> Work
  {
    let (base, count, before, edition) = (earlier.base, earlier.baseCount, earlier.touched, earlier.painting.edition)
    let sharedEnd = zip(marks[shared...].reversed(), earlier.marks[shared...].reversed()).prefix { $0 == $1 }.count
    var layer = earlier.painting.layer
    _ = consume earlier
    layer.copy(before.bounds, from: base)
    let touched = try painter.paint(marks[count...], on: &layer)
    let changed = [before, touched].flatMap { $0.dropFirst(shared - count).dropLast(sharedEnd) }.bounds
    return Work(
      marks: marks, base: base, baseCount: count, touched: touched, painting: Painting(layer, from: (edition, changed)))
  }
}

extension Mark {
  fileprivate var isGlyphs: Bool { if case .glyphs = self { true } else { false } }
}
