import RiffleCore
import RiffleImages
import RiffleText
import RiffleViews

extension PlacedView {
  /// What a view takes from those around it.
  private struct Surroundings {
    let pictures: PictureLoader
    let bleed: Bleed?
    var isPixelated: Bool
    var isVisible = true
  }

  /// What a view with a `zIndex` draws, on its way up to the stacking context that it is drawn in.
  private typealias Stacked = (zIndex: Int, item: DisplayItem)

  /// What the view and its children draw, in CSS's order: shadows, background, border, content, outline.
  package func displayList(pictures: PictureLoader, bleed: Bleed? = nil, isPixelated: Bool = false) throws
    -> [DisplayItem]
  {
    var stacked: [Stacked] = []
    let around = Surroundings(pictures: pictures, bleed: bleed, isPixelated: isPixelated)
    return try item(in: around, isRoot: true, stacked: &stacked).map { [$0] } ?? []
  }

  private func item(in outer: Surroundings, isRoot: Bool = false, stacked: inout [Stacked]) throws -> DisplayItem? {
    let appearance = view.appearance
    guard appearance.opacity > 0 else { return nil }
    var (around, group) = (outer, DisplayItem.Group(frame: frame))
    (group.opacity, group.id, group.location) = (appearance.opacity, view.id, view.location)
    let hasMore = !appearance.values.isEmpty
    if hasMore {
      around.isPixelated = appearance.imageRendering.map { $0 == .pixelated } ?? outer.isPixelated
      around.isVisible = appearance.isVisible ?? outer.isVisible
      group.transform = appearance.transform(of: frame)
      if group.transform == nil { group.rotation = appearance.rotate }
    }
    if let motion { (group.transform, group.isMoving) = ((group.transform ?? Homography()).then(motion), true) }
    // A view that fills its slot runs on into the bleed, but its border stays where it is.
    let box = BoxDecoration(
      appearance, shape: BoxShape(frame, corners: appearance.borderRadius),
      bled: BoxShape(around.bleed?.extending(frame) ?? frame, corners: appearance.borderRadius),
      padding: view.layout.padding, isPixelated: around.isPixelated)
    let zIndex = view.layout.values.isEmpty ? nil : view.layout.zIndex
    let isBackdropRoot = appearance.opacity < 1 || (hasMore && appearance.isBackdropRoot)
    let isStackingContext =
      isBackdropRoot || zIndex != nil || group.transform != nil || group.rotation != 0
      || (hasMore && appearance.isIsolated)

    var (inner, items) = ([Stacked](), [DisplayItem]())
    if case .children(let children) = content {
      items = try children.compactMap { try $0.item(in: around, stacked: &inner) }
    }
    if !inner.isEmpty, isStackingContext || isRoot {
      inner.sort { $0.zIndex < $1.zIndex }
      items = inner.filter { $0.zIndex < 0 }.map(\.item) + items + inner.filter { $0.zIndex > 0 }.map(\.item)
    } else {
      for (zIndex, item) in inner {
        stacked.append((zIndex, .group([appearance.clip ? .clip([item], to: box.inner) : item], group)))
      }
    }
    items = try decorating(items, with: box, in: around)
    if isStackingContext, items.readsBackdrop(countingFilters: isBackdropRoot) { items = [.effect(items, .isolation)] }
    var item = DisplayItem.group(hasMore ? try applyingEffects(to: items, box: box, in: around) : items, group)
    if hasMore, appearance.blendMode != .normal { item = .effect([item], .blend(appearance.blendMode)) }
    if hasMore, around.isVisible, case let filters = appearance.backdropFilters, !filters.isEmpty {
      // The filtered backdrop lies under the view, and is filtered, cut, moved and faded as the view is.
      let filtered = DisplayItem.backdrop(box.bled, filters + appearance.filters)
      let backdrop = try box.masking(box.cuttingToClipPath([filtered]), pictures: around.pictures)
      item = .group([.group(backdrop, group), item], DisplayItem.Group(frame: frame))
    }
    guard let zIndex, zIndex != 0, !isRoot else { return item }
    stacked.append((zIndex, item))
    return nil
  }

  /// The view's own paint and its text or its picture, with the items of its children.
  private func decorating(_ children: [DisplayItem], with box: BoxDecoration, in around: Surroundings) throws
    -> [DisplayItem]
  {
    let (appearance, pictures) = (box.appearance, around.pictures)
    let clips = !appearance.values.isEmpty && appearance.clip
    guard around.isVisible else { return clips ? [.clip(children, to: box.inner)] : children }
    // Two layers that are each cut to one curve let the lower show along it, so they are drawn square and cut once.
    let mayCutOnce =
      !appearance.background.isEmpty && appearance.borderRadius != 0 && appearance.hasOpaqueBorder
      && (box.widths == 0 || box.bled.frame == frame)
    let square = BoxShape(box.bled.frame)
    var (items, isCut) = (children, clips)
    switch content {
    case .children: break
    case .text(let text): items = [.text(try textBlock(of: text, pictures: pictures))]
    case .image(let image, let picture):
      isCut = view.layout.padding == 0
      let outer = isCut && mayCutOnce ? square : isCut && box.widths == 0 ? box.bled : box.shape
      let area = outer.inside(box.widths, padding: view.layout.padding)
      items = picture.map { [.picture($0, of: image, appearance, in: area, isPixelated: around.isPixelated)] } ?? []
    }
    var result: [DisplayItem] = .shadows(appearance.shadows, under: box.shape)
    var inside: [DisplayItem] = []
    if mayCutOnce, isCut || box.widths != 0 {
      let background = try box.background(to: square, content: items, pictures: pictures)
      result.append(.clip(background + (isCut ? items : []) + box.border(fillsCorners: true), to: box.bled))
      if !isCut { inside = items }
    } else {
      result += try box.background(to: box.bled, content: items, pictures: pictures)
      result += box.border()
      if case .image = content { inside = items } else { inside = clips ? [.clip(items, to: box.inner)] : items }
    }
    guard !appearance.values.isEmpty else { return result + inside }
    // Every view is positioned, and CSS paints positioned children over their parent's outline.
    return children.isEmpty ? result + inside + box.outline : result + box.outline + inside
  }

  /// In CSS's order: the filters, then the clip path, then the mask.
  private func applyingEffects(to given: [DisplayItem], box: BoxDecoration, in around: Surroundings) throws
    -> [DisplayItem]
  {
    var items = given
    if case let filters = box.appearance.filters, !filters.isEmpty { items = [.effect(items, .filters(filters))] }
    return try box.masking(box.cuttingToClipPath(items), pictures: around.pictures)
  }

  private func textBlock(of text: FittedText, pictures: PictureLoader) throws -> TextBlock {
    let lines = text.placedLines(in: contentBox)
    var icons: [String: Picture] = [:]
    for line in lines {
      for run in line.runs {
        if case .icon(let source, _, _) = run.content { icons[source] = try pictures.picture(at: source) }
      }
    }
    let stroke = text.style.textStroke.flatMap {
      $0.width > 0 ? Border(width: $0.width * text.factor, color: $0.color) : nil
    }
    return TextBlock(lines: lines, icons: icons, stroke: stroke, shadows: text.style.textShadow)
  }
}

extension BoxDecoration {
  /// What a view's content is clipped to.
  fileprivate var inner: BoxShape { (widths == 0 ? bled : shape).inside(widths) }
}

extension Appearance {
  /// Whether an effect keeps the backdrop filters of the view's children from seeing past it.
  fileprivate var isBackdropRoot: Bool {
    !filters.isEmpty || !backdropFilters.isEmpty || !maskImage.isEmpty || clipPath != nil || blendMode != .normal
  }
}
