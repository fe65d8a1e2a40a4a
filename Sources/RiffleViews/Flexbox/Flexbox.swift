import RiffleCore

/// CSS flexbox, as Chromium lays it out.
///
/// Sizes are found by asking boxes three cached questions: how wide, how high at that width, and where the baseline is.
/// Each box is then placed exactly once, from the root down.
package enum Flexbox {
  /// Lays out a tree that has passed ``View/validate(limits:)``. The root fills `size`, whatever its own lengths.
  package static func layout(
    _ root: View, size: Size, inheriting style: ResolvedTextStyle, measurer: some ContentMeasurer
  ) throws -> LayoutNode {
    let box = try LayoutBox(root, inheriting: style, context: LayoutContext(measurer: measurer))
    box.resolveSpacing(against: size.width)
    return try node(for: box, frame: Rect(size: size), height: HeightRule(exactly: size.height))
  }

  private static func node(for box: LayoutBox, frame: Rect, height: HeightRule) throws -> LayoutNode {
    var children: [LayoutNode] = []
    if !box.children.isEmpty {
      var flow = try FlexFlow(box, width: frame.width, height: height)
      try flow.arrange()
      children.reserveCapacity(box.children.count)
      var next = 0
      for child in box.children {
        if child.isInFlow {
          let item = flow.items[next]
          next += 1
          children.append(try node(for: child, frame: flow.nudgedFrame(of: item), height: item.heightRule))
        } else {
          let placed = try AbsolutePlacement(child, in: box, size: frame.size).resolve()
          children.append(try node(for: child, frame: placed.frame, height: placed.height))
        }
      }
    }
    let view = box.view.fittingInlineSVG(to: frame.size, edges: box.edges, color: box.textStyle.color)
    return LayoutNode(view: view, frame: frame, textStyle: box.textStyle, children: children)
  }
}

/// What the boxes of one layout share.
final class LayoutContext {
  let measurer: any ContentMeasurer
  /// Sizes that feed back into each other at every level can defeat the caches, so the work has a ceiling.
  private var stepsLeft = 200_000

  init(measurer: any ContentMeasurer) { self.measurer = measurer }

  func allowForOneView() { stepsLeft += 100 }

  func spend(steps: Int, on box: LayoutBox) throws {
    stepsLeft -= steps
    guard stepsLeft < 0 else { return }
    throw RiffleError.input(
      "the layout takes too long: too many nested views have sizes that depend on each other",
      remedy: "give some of them a width and a height, or nest them less deeply"
    ).placed(at: box.view.location, view: box.view.id)
  }
}
