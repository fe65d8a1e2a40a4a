import RiffleCore

/// How a box's lengths, its aspect ratio and its content combine into a size. Every length is of the border box.
extension LayoutBox {
  /// The box's own lengths, with percentages taken of the parent's `width` and `height` where those are definite.
  func sizing(width: Double?, height: Double?) throws -> Sizing {
    func down(_ length: Length?) -> Double? { points(length, .vertical, against: height) }
    // In a least length, a percentage of what is not known counts as 0.
    let least = points(view.layout.minHeight, .vertical, against: height ?? 0) ?? 0
    let heights = AxisSizing(
      preferred: down(view.layout.height),
      bounds: Bounds(least: max(edges.vertical, least), most: down(view.layout.maxHeight) ?? .infinity))
    return Sizing(width: try widths(parentWidth: width, height: heights), height: heights)
  }

  private func widths(parentWidth: Double?, height: AxisSizing) throws -> AxisSizing {
    func across(_ length: Length?, against base: Double?) throws -> Double? {
      guard let length, length.isFromContent else { return points(length, .horizontal, against: base) }
      return try contentWidth(length, parentWidth: base, height: height)
    }
    let bounds = try Bounds(
      least: max(edges.horizontal, across(view.layout.minWidth, against: parentWidth ?? 0) ?? 0),
      most: across(view.layout.maxWidth, against: parentWidth) ?? .infinity)
    return AxisSizing(preferred: try across(view.layout.width, against: parentWidth), bounds: bounds)
  }

  /// Works out again the widths that come from the content, which can change once the box is stretched or flexed.
  func update(_ width: inout AxisSizing, parentWidth: Double?, for height: AxisSizing) throws {
    guard hasWidthFromContent else { return }
    let fresh = try widths(parentWidth: parentWidth, height: height)
    width.bounds = fresh.bounds
    if view.layout.width?.isFromContent == true { width.preferred = fresh.preferred ?? width.preferred }
  }

  /// One of the view's own lengths as a length of its border box.
  func points(_ length: Length?, _ axis: Axis, against base: Double?) -> Double? {
    length?.resolved(against: base).map { max(0, $0) + unsizedEdges.total(axis) }
  }

  /// The width that `min-content`, `max-content` or `fit-content` stands for, if it can be known yet.
  func contentWidth(_ keyword: Length, parentWidth: Double?, height: AxisSizing) throws -> Double? {
    guard keyword == .fitContent else {
      return try contentWidth(keyword == .minContent ? .narrowest : .widest, height: height)
    }
    return try parentWidth.map {
      try usedWidth(Sizing(width: AxisSizing(), height: height), room: $0 - margin.horizontal)
    }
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
