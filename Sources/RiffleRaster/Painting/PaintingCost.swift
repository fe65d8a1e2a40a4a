import RiffleCore
import RiffleViews

/// What painting some commands will take, worked out before any of it is spent.
package struct PaintingCost {
  /// How many times over the largest canvas may be painted, and how many copies of it may be held.
  private static let (mostFills, mostLayers) = (50.0, 3.0)
  /// A limit that is lowered to keep canvases small leaves this much room for what is on them.
  private static let leastCanvas = 1_000_000

  /// In fills of one pixel with a flat colour. The weights follow measured times.
  private var work = 0.0
  /// The pixels of the pictures, which are all held at once.
  private var pictures = 0.0
  /// The most pixels of nested layers that are held at once.
  private var layers = 0.0

  package init(of commands: [PaintCommand], in frame: PixelRect) {
    for command in commands {
      let area = command.bounds.intersection(frame)
      if !area.isEmpty { add(command, in: area) }
    }
  }

  /// The cost of laying cards of these areas, in pixels, on a canvas.
  package init(ofCards areas: [Double]) { work = 4 * areas.reduce(0, +) }

  package func check(against limits: Limits, at location: FileLocation? = nil) throws {
    let canvas = max(limits[.canvasPixels], Self.leastCanvas)
    func refusal(_ verb: String, _ pixels: Double, _ times: Double, remedy: String) -> RiffleError {
      .input(
        "drawing this would \(verb) \(Int(saturating: pixels / 1e6).grouped) million pixels, which is past "
          + "\(times.plain) times the limit of \(canvas.grouped) pixels in a canvas",
        remedy: "\(remedy), or raise the limit with \(option: Limit.canvasPixels.flag)", at: location)
    }
    guard pictures + layers <= Self.mostLayers * Double(canvas) else {
      throw refusal(
        "hold", pictures + layers, Self.mostLayers,
        remedy: "nest fewer views with opacity, clip, rotate or other effects")
    }
    guard work <= Self.mostFills * Double(canvas) else {
      throw refusal("paint", work, Self.mostFills, remedy: "overlap fewer views, cards, letters and blurs")
    }
  }

  private mutating func add(_ command: PaintCommand, in area: PixelRect) {
    func blurred(_ shadow: Shadow) -> PixelRect {
      area.expanded(by: Mask.reach(ofBlur: shadow.blur)).intersection(command.bounds)
    }
    switch command {
    case .fill(_, .color, _): work += area.pixels
    case .fill, .gradient: work += 4 * area.pixels
    case .tiles(let tiles, _):
      work += 4 * area.pixels + 4 * tiles.needed.pixels
      if case .pixels = tiles.source { pictures += tiles.needed.pixels }
    case .border(let border): work += 3 * area.pixels + 1000 * border.dashCount
    case .polygon(let points, _):
      work += area.pixels + Double(points.count * points.count + 50 * points.count * area.height)
    case .insetShadow(_, let shadow, _): work += 8 * area.expanded(by: Mask.reach(ofBlur: shadow.blur)).pixels
    case .backdrop(_, let filters):
      work += 4 * area.pixels
      add(filters, on: area, in: area, mirrors: true)
    case .effect(let commands, .filters(let filters)):
      let frame = filters.source(of: area).intersection(commands.bounds)
      add(commands, onLayer: frame, fills: 4)
      add(filters, on: frame, in: area, mirrors: false)
    case .effect(let commands, .mask(let mask)): add(commands + mask, onLayer: area, fills: 8, copies: 2)
    case .effect(let commands, .blend): add(commands, onLayer: area, fills: 20, copies: 2)
    case .effect(let commands, .isolation): add(commands, onLayer: area, fills: 4)
    case .ring(_, let hole, _): work += area.pixels - hole.frame.intersection(area).pixels
    case .boxShadow(_, let shadow): work += 8 * blurred(shadow).pixels
    case .picture:
      work += area.pixels
      pictures += area.pixels
    case .glyphs(let run): add(run, in: area)
    case .silhouette(let commands, let shadow):
      add(commands, onLayer: blurred(shadow).offset(x: -shadow.offset.x, y: -shadow.offset.y), fills: 10)
    case .group(let commands, let group):
      guard let visible = group.map.visibleSource(of: area) else { return }
      let frame = visible.intersection(commands.bounds).intersection(group.clip?.frame ?? visible)
      add(commands, onLayer: frame, fills: group.map == Homography() ? 4 : 12)
    }
  }

  private mutating func add(_ commands: [PaintCommand], onLayer frame: PixelRect, fills: Double, copies: Double = 1) {
    let (inner, backdrops) = (PaintingCost(of: commands, in: frame), commands.readsBackdrop ? 1.0 : 0)
    work += (1 + backdrops) * fills * frame.pixels + inner.work
    pictures += inner.pictures
    layers = max(layers, (copies + backdrops) * frame.pixels + inner.layers)
  }

  /// Follows `Layer.filtered`, from a layer at `start`.
  private mutating func add(_ filters: [PixelFilter], on start: PixelRect, in area: PixelRect, mirrors: Bool) {
    var frame = start
    for (index, filter) in filters.enumerated() where !frame.isEmpty {
      let next = mirrors ? area : filters[(index + 1)...].source(of: area).intersection(filter.bounds(around: frame))
      var held = frame.pixels
      switch filter {
      case .recolor: work += 4 * frame.pixels
      case .blur(let deviation):
        let factor = Layer.reduction(forBlur: deviation)
        let blurred = filter.bounds(around: frame).pixels / Double(factor * factor)
        held += max(frame.expanded(by: 2 * factor).pixels, next.pixels) + 5 * blurred
        work += 30 * blurred + 4 * held
      case .dropShadow(let shadow):
        held += 1.25 * frame.expanded(by: Mask.reach(ofBlur: shadow.blur)).pixels + next.pixels
        work += 6 * held
      }
      (layers, frame) = (max(layers, held), next)
    }
  }

  private mutating func add(_ run: GlyphRun, in area: PixelRect) {
    let reach = run.reach
    let shown = run.glyphs.count { !reach.offset(x: $0.quarters >> 2, y: $0.y).intersection(area).isEmpty }
    let side = run.size + 2 * run.stroke
    let pixels = min(side * side, area.pixels)
    // A huge glyph is not kept, so it is traced each time, and a wide pen is slow whatever shows of it.
    let tracing = run.stroke > 0 ? 2e6 + 2e4 * run.stroke : 1e5
    work += Double(shown) * (run.isHuge ? 8 * pixels + tracing : pixels)
  }
}

extension PixelRect {
  /// The area, in a type that no sum of areas overflows.
  fileprivate var pixels: Double { Double(width) * Double(height) }
}
