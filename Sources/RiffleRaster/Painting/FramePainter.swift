import RiffleCore

/// Paints the frames of one face or canvas whose views change, and each time paints only around what has changed.
///
/// Whatever it paints, it paints whole and over the same pixels, so a frame never depends on those before it.
package struct FramePainter {
  private struct Work {
    var commands: [PaintCommand]
    /// The first `baseCount` commands, which have never changed, painted.
    var base: Layer
    var baseCount: Int
    var painting: Painting
  }

  private typealias KeptLayer = (commands: [PaintCommand], layer: Layer)

  private var last: Work?
  /// The content of each group that was moved or faded in the last frame.
  private var keptLayers: [KeptLayer] = []

  package init() {}

  /// The last frame.
  package var painting: Painting { last?.painting ?? Painting(Layer(frame: .empty)) }

  package mutating func paint(_ given: [PaintCommand], in frame: PixelRect, with painter: Painter) throws {
    var (kept, room) = ([KeptLayer](), 4 * frame.area)
    let commands = try withKeptLayers(given, keeping: &kept, room: &room, painter: painter)
    keptLayers = kept
    if last?.base.frame != frame { last = nil }
    let shared = last.map { zip(commands, $0.commands).prefix { $0 == $1 }.count } ?? commands.count
    if let last, shared == commands.count, shared == last.commands.count { return }
    if last?.baseCount ?? 0 > shared { last = nil }
    let work: Work
    if let earlier = last.take() {
      work = try Self.repaint(earlier, as: commands, with: painter)
    } else {
      var base = Layer(frame: frame)
      try painter.paint(commands[..<shared], on: &base)
      var layer = base
      try painter.paint(commands[shared...], on: &layer)
      work = Work(commands: commands, base: base, baseCount: shared, painting: Painting(layer))
    }
    last = work
  }

  /// Replaces the content of each moved or faded group by its picture, which is painted only when that content is new.
  private func withKeptLayers(
    _ commands: [PaintCommand], keeping kept: inout [KeptLayer], room: inout Int, painter: Painter
  ) throws -> [PaintCommand] {
    try commands.map { command in
      if case .effect(let content, let effect) = command {
        return .effect(try withKeptLayers(content, keeping: &kept, room: &room, painter: painter), effect)
      }
      guard case .group(let given, let group) = command else { return command }
      let content = try withKeptLayers(given, keeping: &kept, room: &room, painter: painter)
      guard group.opacity < 1 || group.map != Homography(), kept.count < 256, !content.readsBackdrop,
        case let bounds = content.bounds,
        !bounds.isEmpty, max(bounds.width, bounds.height) <= 16_384, bounds.area <= room
      else { return .group(content, group) }
      room -= bounds.area
      let known = keptLayers.first { $0.commands == content }?.layer
      var layer = known ?? Layer(frame: bounds)
      if known == nil { try painter.paint(content, on: &layer) }
      kept.append((content, layer))
      return .group([.picture(layer, clip: RoundedRect(bounds))], group)
    }
  }

  /// Erases what differs and whatever touches it, and paints that again, in place unless the painting is in use.
  private static func repaint(_ earlier: consuming Work, as commands: [PaintCommand], with painter: Painter) throws
    -> Work
  {
    let (base, count, generation) = (earlier.base, earlier.baseCount, earlier.painting.generation)
    let (old, new) = (Array(earlier.commands[count...]), Array(commands[count...]))
    var layer = earlier.painting.layer
    _ = consume earlier

    let areas = new.map { $0.bounds.intersection(base.frame) }
    var changed = difference(old, new).intersection(base.frame)
    var (erased, isDue) = (changed, [Bool](repeating: false, count: new.count))
    var hasGrown = true
    while hasGrown {
      let before = erased
      for index in new.indices where !isDue[index] && !areas[index].intersection(erased).isEmpty {
        (isDue[index], erased) = (true, erased.union(areas[index]))
      }
      hasGrown = erased != before
    }
    layer.copy(erased, from: base)
    try painter.paint(new.indices.filter { isDue[$0] }.map { new[$0] }, on: &layer)
    for index in new.indices where new[index].readsBackdrop && !areas[index].intersection(changed).isEmpty {
      changed = changed.union(areas[index])
    }
    return Work(
      commands: commands, base: base, baseCount: count, painting: Painting(layer, from: (generation, changed)))
  }

  /// An area that holds every command that is in only one of the lists.
  private static func difference(_ old: [PaintCommand], _ new: [PaintCommand]) -> PixelRect {
    if old.count == new.count { return zip(old, new).filter { $0 != $1 }.flatMap { [$0, $1] }.bounds }
    let start = zip(old, new).prefix { $0 == $1 }.count
    let end = zip(old[start...].reversed(), new[start...].reversed()).prefix { $0 == $1 }.count
    return [old, new].flatMap { $0.dropFirst(start).dropLast(end) }.bounds
  }
}
