import RiffleCore

/// How a box's lengths, its aspect ratio and its content combine into a size. Every length is of the border box.
extension LayoutBox {
  /// The box's own lengths, with percentages taken of the parent's `width` and `height` where those are definite.
  func sizing(width: Double?, height: Double?) -> Sizing {
    func resolve(_ length: Length?, _ least: Length?, _ most: Length?, base: Double?, floor: Double) -> AxisSizing {
      let bounds = Bounds(
        least: max(floor, least?.resolved(against: base) ?? 0), most: most?.resolved(against: base) ?? .infinity)
      return AxisSizing(preferred: length?.resolved(against: base), bounds: bounds)
    }
    return Sizing(
      width: resolve(
        view.layout.width, view.layout.minWidth, view.layout.maxWidth, base: width, floor: edges.horizontal),
      height: resolve(
        view.layout.height, view.layout.minHeight, view.layout.maxHeight, base: height, floor: edges.vertical))
  }

  /// The width that the content or the aspect ratio asks for, before the box's own widths have a say.
  func contentWidth(_ fit: Fit, height: AxisSizing) throws -> Double {
    guard let ratio else { return try intrinsicWidth(fit, height: HeightRule(height)) }
    if let height = height.definite { return max(edges.horizontal, ratio.length(along: .horizontal, from: height)) }
    let width = try naturalWidth ?? intrinsicWidth(fit, height: HeightRule(height))
    return max(edges.horizontal, ratio.bounds(along: .horizontal, from: height.bounds).clamp(width))
  }

  /// The height that the content or the aspect ratio asks for at `width`.
  func contentHeight(width: Double, height: AxisSizing) throws -> Double {
    if let ratio { return max(edges.vertical, ratio.length(along: .vertical, from: width)) }
    return try intrinsicHeight(width: width, limit: height.definite ?? height.bounds.most)
  }

  /// The width that the box takes: its own if it has one, else its content's, wrapped to `room` as far as it can be.
  func usedWidth(_ sizing: Sizing, room: Double) throws -> Double {
    if let width = sizing.width.definite { return width }
    var width = try contentWidth(.widest, height: sizing.height)
    if width > room { width = min(width, max(room, try contentWidth(.narrowest, height: sizing.height))) }
    return sizing.width.bounds.clamp(width)
  }

  /// The height that the box takes at `width`, and what its children may know of it.
  func usedHeight(_ sizing: AxisSizing, width: Double) throws -> (length: Double, rule: HeightRule) {
    let height = try sizing.definite ?? sizing.bounds.clamp(contentHeight(width: width, height: sizing))
    let isDefinite = sizing.preferred != nil || ratio != nil
    return (height, isDefinite ? HeightRule(exactly: height) : HeightRule(within: sizing.bounds))
  }

  /// What the box adds to the width of a parent that is sized by its content, margins apart.
  func widthContribution(_ fit: Fit, _ sizing: Sizing) throws -> Double {
    // A picture sized in percent gives way entirely, as CSS has it for replaced elements.
    if fit == .narrowest, naturalWidth != nil,
      view.layout.width?.isPercent == true || view.layout.maxWidth?.isPercent == true
    {
      return sizing.width.bounds.least
    }
    return try sizing.width.definite ?? sizing.width.bounds.clamp(contentWidth(fit, height: sizing.height))
  }
}
