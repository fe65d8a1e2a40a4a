import RiffleCore

/// Paints one display list after another, and keeps the pixels of the marks that they start with in common.
///
/// The rest is painted just as it would be from a blank layer, so the pixels never depend on what came before.
package struct Easel {
  private var previous: [Mark] = []
  /// The first `count` marks of `previous`, painted.
  private var kept: (count: Int, layer: Layer)?

  package init() {}

  package mutating func paint(_ marks: [Mark], in frame: PixelRect, with painter: Painter) throws -> Layer {
    // With nothing to compare to, the best guess is that the next list will be the same.
    let shared = kept == nil ? marks.count : zip(marks, previous).prefix { $0 == $1 }.count
    let start = kept.flatMap { $0.count <= shared && $0.layer.frame == frame ? $0 : nil }
    let count = start?.count ?? 0
    var layer = start?.layer ?? Layer(frame: frame)
    kept = nil
    try painter.paint(marks[count..<shared], on: &layer)
    (previous, kept) = (marks, (shared, layer))
    try painter.paint(marks[shared...], on: &layer)
    return layer
  }
}
