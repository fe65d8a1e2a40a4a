import Riffle
import TestSupport
import Testing

/// Awkward numbers that come through the Swift API, where no reader has checked them, make a picture or an error.
struct RobustnessAPITests {
  /// A scene with every kind of view and step, each of whose numbers comes from `next`, which is given the usual one.
  private struct Parts {
    var next: (Double) -> Double

    func whole(_ usual: Int) -> Int {
      let value = next(Double(usual))
      return Int(exactly: value.rounded(.up)) ?? (value < 0 ? .min : .max)
    }

    func point(_ x: Double, _ y: Double) -> Point { Point(x: next(x), y: next(y)) }
    func insets() -> Insets { Insets(top: next(1), right: next(1), bottom: next(1), left: next(1)) }
    func shadow() -> Shadow { Shadow(x: next(1), y: next(1), blur: next(2), spread: next(0)) }

    func box(_ children: [View]) -> View {
      var view = View(.box(children))
      (view.layout.width, view.layout.height) = (.percent(next(90)), .points(next(20)))
      (view.layout.minWidth, view.layout.minHeight) = (.points(next(1)), .points(next(1)))
      (view.layout.maxWidth, view.layout.maxHeight) = (.points(next(99)), .percent(next(100)))
      (view.layout.padding, view.layout.margin) = (insets(), insets())
      (view.layout.rowGap, view.layout.columnGap, view.layout.flexWrap) = (next(1), next(1), .wrap)
      let stops = [ColorStop(.white, at: .percent(next(10))), ColorStop(Color(hex: 0, opacity: next(0.5)))]
      view.appearance.background = [
        .linearGradient(LinearGradient(direction: .angle(next(30)), stops: stops)),
        .radialGradient(
          RadialGradient(
            extent: .radii(.points(next(9)), .points(next(9))), centerX: .points(next(5)), centerY: .percent(next(5)),
            stops: stops)),
      ]
      (view.appearance.border, view.appearance.borderRadius) = (Border(width: next(1)), Corners(.points(next(2))))
      (view.appearance.opacity, view.appearance.rotate, view.appearance.shadows) = (next(0.9), next(5), [shadow()])
      return view
    }

    func text() -> View {
      var span = Text.Span(.string("b"))
      (span.fontSize, span.fontWeight, span.isUnderlined) = (next(5), whole(700), true)
      var view = View(.text(Text(spans: [Text.Span(.string("a ")), span], maxLines: whole(2), minFontSize: next(3))))
      (view.textStyle.fontSize, view.textStyle.fontWeight) = (next(6), whole(400))
      (view.textStyle.lineHeight, view.textStyle.letterSpacing) = (next(1), next(1))
      (view.textStyle.textShadow, view.textStyle.textStroke) = ([shadow()], Border(width: next(1)))
      (view.layout.flexGrow, view.layout.flexShrink, view.layout.flexBasis) = (next(1), next(1), .points(next(6)))
      return view
    }

    func image() -> View {
      let source = "data:,<svg xmlns='http://www.w3.org/2000/svg'><circle r='99'/></svg>"
      var view = View(.image(Image(source, focus: point(0.5, 0.5))))
      (view.layout.position, view.layout.aspectRatio) = (.absolute, next(2))
      (view.layout.left, view.layout.right) = (.points(next(1)), .percent(next(9)))
      (view.layout.top, view.layout.bottom) = (.points(next(1)), .points(next(1)))
      return view
    }

    func card() -> Card {
      var card = Card(width: next(20), height: next(20))
      (card.border, card.borderRadius, card.shadows) = (Border(width: next(1)), Corners(.percent(next(9))), [shadow()])
      (card.footer, card.footerHeight) = (View(), .points(next(4)))
      return card
    }

    func still() -> Scene {
      var card = card()
      card.content = View(.box([box([text(), image()])]))
      let grid = GridOptions(columns: whole(1), gap: next(1))
      return Scene(size: Size(width: next(24), height: next(24)), cards: [card], arrangement: .grid(grid))
    }

    func moving() -> Scene {
      var (card, motion, stack) = (Card(), CardAnimationOptions(), StackOptions())
      (motion.maximumRotationAngle, motion.resetSpringDamping) = (next(18), next(0.5))
      (motion.minimumSwipeDistance, motion.minimumSwipeSpeed) = (next(9), next(90))
      motion.relativeSwipeOverlayFadeDuration = next(0.2)
      motion.relativeReverseSwipeOverlayFadeDuration = next(0.2)
      (motion.totalResetDuration, motion.totalReverseSwipeDuration) = (next(1), next(1))
      motion.totalSwipeDuration = next(1)
      (card.animationOptions, card.background) = (motion, [.color(.white)])
      card.setOverlay(View(), forDirection: .left)
      (stack.visible, stack.scale, stack.offset, stack.insets) = (whole(2), next(0.9), point(1, 1), insets())
      (stack.animation.resetDuration, stack.animation.shiftDuration) = (next(1), next(1))
      (stack.animation.swipeDuration, stack.animation.undoDuration) = (next(1), next(1))
      let curve = Curve.bezier(x1: next(0.2), y1: next(0), x2: next(0.8), y2: next(1))
      let steps: [Step] = [
        .flip(card: whole(0), perspective: next(50), shade: next(0.3), duration: next(1), curve: curve),
        .drag(by: point(2, 1), from: point(3, 3), velocity: point(1, 1), duration: next(1)),
        .drag(path: [DragPoint(time: next(1), x: next(-12), y: next(1))]), .undo(duration: next(1)),
        .swipe(.left, duration: next(1), curve: .spring(damping: next(0.5))), .shift(whole(1), duration: next(1)),
        .animate(x: next(1), y: next(1), scale: next(2), rotate: next(9), opacity: next(0.5), duration: next(1)),
        .tap(card: whole(2)), .wait(next(0.1)), .zoomFade(duration: next(1)), .delete(indices: [whole(0)]),
        .delete(positions: [whole(0)]),
      ]
      let size = Size(width: 16, height: 16)
      var scene = Scene(size: size, cards: [card, card, card], arrangement: .stack(stack), timeline: steps)
      scene.showTouches = true
      return scene
    }
  }

  private static let impossible = [Double.nan, .infinity, -.infinity]
  private static let extreme = [0, -1, .leastNonzeroMagnitude, 1e-6, 1000, 1e6, -1e6, 1e9, .greatestFiniteMagnitude]
  private let renderer: Renderer

  init() {
    var limits = Limits()
    limits.canvasPixels = 10_000
    renderer = Renderer(limits: limits, threads: 1)
  }

  /// Whether the scene is drawn, with some of its numbers replaced. `count` is how many it has.
  private func draws(moving: Bool, _ numbers: [Int: Double], count: inout Int) -> Bool {
    var place = -1
    let parts = Parts { usual in
      place += 1
      return numbers[place] ?? usual
    }
    let scene = moving ? parts.moving() : parts.still()
    count = place + 1
    do {
      let prepared = try renderer.prepare(scene, scale: 1)
      for share in moving ? [0.03, 0.15, 0.35, 0.55, 0.75, 0.95] : [0] {
        _ = try prepared.picture(at: share * prepared.duration)
      }
      return true
    } catch {
      #expect((error as? RiffleError)?.kind == .input, "\(numbers): \(error)")
      return false
    }
  }

  @Test(arguments: [false, true]) func oneNumberAtATime(moving: Bool) {
    var count = 0
    #expect(draws(moving: moving, [:], count: &count))
    let drawn = (0..<count).filter { place in
      for number in Self.extreme { _ = draws(moving: moving, [place: number], count: &count) }
      return Self.impossible.contains { draws(moving: moving, [place: $0], count: &count) }
    }
    // A colour's opacity is clamped, and any shift wraps.
    #expect(drawn.count == 1, "\(drawn)")
  }

  @Test(arguments: [false, true]) func severalAtOnce(moving: Bool) {
    var (random, count, outcomes) = (SeededRandom(seed: 9), 0, Set<Bool>())
    _ = draws(moving: moving, [:], count: &count)
    for _ in 0..<150 {
      var numbers: [Int: Double] = [:]
      for _ in 0..<4 {
        numbers[.random(in: 0..<count, using: &random)] = [0, 1e-6, 1, 1e-300, 1e6].randomElement(using: &random)
      }
      outcomes.insert(draws(moving: moving, numbers, count: &count))
    }
    #expect(outcomes.count == 2)
  }

  @Test(arguments: impossible + extreme) func argumentsOfTheRenderer(number: Double) throws {
    let (scratch, scene) = (
      try Scratch(), Scene(size: Size(width: 4, height: 4), cards: [Card()], timeline: [.wait(0.01)])
    )
    func works(_ body: () throws -> Any) -> Bool { (try? body()) != nil }
    #expect(works { try renderer.image(of: scene, at: number) } == (number >= 0))
    #expect(!works { try renderer.image(of: scene, scale: number) })
    #expect(works { try renderer.write(scene, to: scratch.path("a.apng"), fps: number) } == (number == 1000))
  }

  @Test(arguments: Limit.allCases.map(\.rawValue), [Int.min, -1, 0, .max]) func limits(name: String, value: Int) throws
  {
    var limits = Limits()
    limits[try #require(Limit(rawValue: name))] = value
    let image = "data:image/gif;base64,R0lGODlhAQABAIAAAAAAAP///ywAAAAAAQABAAACAkQBADs="
    let card = "{content: {children: [{text: '{{a}}'}, {image: '\(image)'}]}}"
    let scratch = try Scratch(["s.yaml": "canvas: {width: 9, height: 9}\ndata: [{a: b}]\ncard: \(card)"])
    let outcome = Result {
      let scene = try Scene(contentsOf: scratch.path("s.yaml"), limits: limits)
      try Renderer(limits: limits, threads: value).write(scene, to: scratch.path("a.apng"))
    }
    #expect(((try? outcome.get()) != nil) == (value == .max), "\(outcome)")
  }
}
