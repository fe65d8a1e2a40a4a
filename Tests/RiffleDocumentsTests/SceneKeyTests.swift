import RiffleCore
import RiffleDocuments
import RiffleMotion
import RiffleScene
import RiffleViews
import Testing

@Suite struct SceneKeyTests {
  let full = Sample(whole: everyKey, path: "in/s.yaml")

  @Test func sceneKeys() throws {
    let scene = try full.scene()
    var stack = StackOptions()
    (stack.visible, stack.scale, stack.offset) = (3, 0.9, Point(x: 1, y: 12))
    stack.insets = Insets(top: 4, right: 8, bottom: 4, left: 8)
    (stack.animation.resetDuration, stack.animation.shiftDuration) = (0.1, 0.2)
    (stack.animation.swipeDuration, stack.animation.undoDuration) = (0.3, 0.4)
    #expect(scene.arrangement == .stack(stack))
    #expect(scene.size == Size(width: 750, height: 1050))
    #expect(scene.canvas.appearance.background == [.color(Color(hex: 0xF3F4F6))])
    #expect(scene.canvas.textStyle.color == Color(hex: 0x000080))
    #expect(scene.canvas.children.map(\.text?.string) == ["under"])
    #expect(scene.fonts == ["in/fonts/Brand.ttf", "/usr/fonts"])
    #expect(scene.showTouches)
    #expect(scene.location?.description == "in/s.yaml:2:9")
    #expect(try (0..<scene.cards.count).map { try scene.cards.card($0).row } == [1, 1, 2])
    #expect(scene.addedCards.map { $0.content?.children[0].text?.string } == ["Cy", "Di", "Ed"])
    #expect(try full.entries().map(\.name) == ["deck"])
    let document = try full.document()
    #expect(document.hasTimeline && !document.isOnePerRow)
    #expect(Set(document.placeholders) == ["qty", "accent", "name"])
    let grid = try Sample("arrange: grid\ngrid: {columns: 4, gap: 5, insets: 6}").scene().arrangement
    #expect(grid == .grid(GridOptions(columns: 4, gap: 5, insets: 6)))
  }

  @Test func cardKeys() throws {
    let card = try full.card()
    #expect([card.width, card.height, card.textStyle.fontSize] == [600, 840, 30] && card.footerHeight == 200)
    #expect(card.background == [.color(.white)])
    #expect(card.border == Border(width: 2, color: Color(hex: 0xFF0000)))
    #expect(card.borderRadius == Corners(topLeft: 1, topRight: 2, bottomRight: 3, bottomLeft: .percent(50)))
    #expect(card.shadows == [Shadow(x: 1, y: 2, blur: 3, spread: 4, color: Color(hex: 0xFF)), Shadow(y: 9)])
    #expect(card.face == .back && card.footerIsOpaque == true && card.swipeDirections == [.left, .up])
    #expect(card.overlays.mapValues(\.text?.string) == [.left: "l", .right: "r", .up: "u", .down: "d"])
    #expect([card.footer?.text?.string, card.back?.text?.string] == ["foot", "back"])
    #expect(card.thickness == 3 && card.edgeColor == Color(hex: 0x808080) && card.animationOptions.keepVelocity)
    let options = card.animationOptions
    let numbers: [Double?] = [
      options.maximumRotationAngle, options.minimumSwipeDistance, options.minimumSwipeSpeed,
      options.relativeSwipeOverlayFadeDuration, options.relativeReverseSwipeOverlayFadeDuration,
      options.resetSpringDamping, options.totalResetDuration, options.totalReverseSwipeDuration,
      options.totalSwipeDuration,
    ]
    #expect(numbers == [20, 90, 900, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8])
  }

  @Test func viewKeys() throws {
    let view = try full.view()
    var layout = Layout()
    (layout.width, layout.height, layout.minWidth, layout.minHeight) = (.percent(50), 20, 1, 2)
    (layout.maxWidth, layout.maxHeight, layout.aspectRatio) = (300, .percent(40), 1.5)
    layout.padding = Insets(top: 1, right: 2, bottom: 3, left: 2)
    (layout.margin, layout.autoMargins) = (Insets(top: -4, bottom: -4), [.left, .right])
    (layout.flexDirection, layout.justifyContent, layout.alignItems) = (.rowReverse, .spaceEvenly, .baseline)
    (layout.alignContent, layout.alignSelf, layout.flexWrap, layout.position) = (.center, .flexEnd, .wrap, .absolute)
    (layout.flexGrow, layout.flexShrink, layout.flexBasis, layout.rowGap, layout.columnGap) = (2, 3, .percent(10), 6, 7)
    (layout.left, layout.top, layout.right, layout.bottom) = (.points(-1), .percent(2), 3, 4)
    #expect(view.layout == layout)

    var style = TextStyle()
    (style.fontFamily, style.fontSize, style.fontWeight, style.fontStyle) = ("Brand, Noto Sans", 48, 700, .italic)
    (style.color, style.lineHeight, style.letterSpacing) = (Color(hex: 0xEC4899), 1.5, -0.5)
    (style.textAlign, style.wordBreak, style.lang) = (.justify, .keepAll, "ja")
    (style.textShadow, style.textStroke) = (
      [Shadow(x: 1, y: 1, blur: 2, color: .black)], Border(width: 3, color: .white)
    )
    #expect(view.textStyle == style)
    #expect(view.appearance.opacity == 0.5 && view.appearance.rotate == -15 && view.appearance.clip)
    #expect(view.id == "box" && view.location?.line == 41)
    #expect(view.children[0].text == Text("Ada", maxLines: 2, minFontSize: 9))
    #expect(view.children[1].image == Image("in/a.png", fit: .tile, focus: Point(x: 0.25, y: 1), fallback: "in/b.png"))
  }

  @Test func steps() throws {
    let steps = try full.scene().timeline
    var drag = Drag(.by(Point(x: 10, y: -20)))
    (drag.from, drag.velocity, drag.release) = (Point(x: 1, y: 2), Point(x: 3, y: 4), false)
    let target = MotionValues(x: 1, y: 2, scale: 3, rotate: 4, opacity: 0.5)
    let expected: [any StepAction] = [
      WaitStep(), FlipStep(card: nil, edge: .right, perspective: nil, pullBack: true, shade: 0.3),
      FlipStep(card: 1, edge: .top, perspective: 900, pullBack: false, shade: 0), ZoomFadeStep(card: 2, reverse: true),
      TapStep(card: 1), SwipeStep(direction: .up, animated: true), SwipeStep(direction: .right, animated: false), drag,
      Drag(.path([DragPoint(time: 0.1, x: 5, y: 6)])), UndoStep(animated: false),
      ShiftStep(distance: -2, animated: true), ShiftStep(distance: 3, animated: false),
      InsertStep(index: 1, position: 0, source: 0), AppendStep(addedSources: [1, 2]), DeleteStep.indices([0, 2]),
      DeleteStep.positions([1]), AnimateStep(cards: 0, to: target),
    ]
    #expect(steps.dropLast().map { Step($0.action) } == expected.map { Step($0) })
    #expect(steps.prefix(3).map(\.duration) == [0.5, nil, 2])
    #expect(
      steps.compactMap(\.curve) == [.linear, .bezier(x1: 0.1, y1: -0.5, x2: 0.9, y2: 1.5), .spring(damping: 0.5)])
    let lines = steps.compactMap(\.location?.line)
    #expect(lines == Array(lines[0]..<lines[0] + 18))
    let inner = try #require(steps.last?.action as? StepGroup).steps
    #expect(inner.map { Step($0.action) } == [Step(UndoStep(animated: true)), Step(WaitStep())])
  }

  @Test func cssShorthands() throws {
    let view = try Sample(view: "{border: 2px solid red, shadow: '0 1px 2px 3px black, 4 5', padding: 1 2}").view()
    #expect(view.appearance.border == Border(width: 2, color: Color(hex: 0xFF0000)))
    #expect(view.appearance.shadows == [Shadow(y: 1, blur: 2, spread: 3, color: .black), Shadow(x: 4, y: 5)])
    #expect(view.layout.padding == Insets(top: 1, right: 2, bottom: 1, left: 2))
  }

  @Test func cssWordsAreReadInAnyCase() throws {
    let view = try Sample(view: "{background: None, shadow: NONE, textStroke: None, border: 2px SOLID Black}").view()
    #expect(view.appearance.background.isEmpty && view.appearance.shadows.isEmpty)
    #expect(view.textStyle.textStroke?.width == 0 && view.appearance.border == Border(width: 2))
  }

  @Test func aFootersHeightMayBeAShareOfTheCards() throws {
    let size = Size(width: 600, height: 840)
    let footers = ["{height: 25%}", "{height: 200%}", "{height: 30}", "{}", "{height: 30, if: false}"]
    let heights = try footers.map { try Sample("card: {footer: \($0)}").card().footerHeight(on: size) }
    #expect(heights == [210, 840, 30, 100, 0])
  }

  @Test func theCanvassPaddingIsForItsChildrenOnly() throws {
    let scene = "arrange: grid\ncanvas: {width: 9, height: 9, padding: 2"
    let warnings = try Sample(whole: scene + "}").document().warnings
    #expect(warnings.map(\.location?.description) == ["s.yaml:2:31"])
    #expect(warnings.first?.remedy?.contains("`grid`, such as `insets`") == true)
    #expect(try Sample(whole: scene + ", children: [{text: a}]}").document().warnings.isEmpty)
  }

  @Test func aRemedyHasOneListOfWords() {
    let remedy = Sample("card: {content: {width: wide}}").errors.first?.remedy
    #expect(remedy?.hasSuffix("; it also takes auto, fit-content, min-content, max-content") == true)
  }

  @Test func reportsEveryErrorInOrder() {
    let errors = Sample("card:\n  widht: 3\n  content: {fontSize: big, color: rde}\ntimeline: [flop]\nfont: a").errors
    #expect(
      errors.map(\.location?.description) == ["s.yaml:3:3", "s.yaml:4:23", "s.yaml:4:35", "s.yaml:5:12", "s.yaml:6:1"])
    let guesses = errors.compactMap(\.remedy).filter { $0.hasPrefix("did you mean") }
    #expect(guesses == ["width", "red", "flip", "fonts"].map { "did you mean \"\($0)\"?" })
  }

  @Test(arguments: [
    ("{width: .nan}", "a number"), ("{width: .inf}", "a number"), ("{width: 1e999}", "a number"),
    ("{width: 0x10}", "a number"), ("{width: 1000001}", "0 to 1,000,000"), ("{padding: -1}", "0 to 1,000,000"),
    ("{padding: [1, 2, 3, 4, 5]}", "1 to 4"), ("{opacity: 2}", "0 to 1"), ("{fontSize: 0}", "above 0"),
    ("{text: a, maxLines: 1.5}", "whole"), ("{lineHeight: 24}", "multiple"), ("{aspectRatio: 1/0}", "0.001"),
    ("{font-size: 3}", "fontSize"), ("{text: a, image: b}", "both"), ("{text: a, children: []}", "both"),
    ("{text: [a]}", "quotes"), ("{flexDirection: colum}", "\"column\""), ("{text: Hello, world}", "quotes"),
    ("{children: [Hello]}", "an item of children needs a mapping"),
    ("{gridArea: a}", "no CSS grid"), ("{border: 1px groove red}", "solid"), ("{textShadow: {spread: 1}}", "spread"),
  ])
  func badView(view: String, part: String) { Sample(view: view).expectError("s.yaml:3:", part) }

  @Test(arguments: [
    ("swipe", "direction"), ("{wait: -1}", "0 to"), ("{drag: {by: [1, 2], path: [[1, 2, 3]]}}", "either"),
    ("{delete: {}}", "either"), ("{flip: , duration: 1}", "inside the step"), ("{flip: , undo: }", "one name"),
    ("{flip: {curve: [2, 0, 0, 1]}}", "0 to 1"), ("{flip: {curve: {spring: 0}}}", "0.01 to 1"),
    ("{flip: {curve: {spring: 0.001}}}", "0.01 to 1"),
    ("flip: 0.3", "flip: {duration: 0.3}"), ("zoomFade: 300ms", "zoomFade: {duration: 300ms}"),
    ("swipe: 1", "swipe: {direction: …, duration: 1}"), ("flip: lft", "\"left\""),
    ("{insert: {row: 3}}", "by column"), ("{animate: {card: 0}}", "no to"),
  ])
  func badStep(step: String, part: String) { Sample("timeline:\n  - \(step)").expectError("s.yaml:3:", part) }

  @Test func badScenes() {
    Sample(whole: "").expectError("empty")
    Sample(whole: "- a").expectError("mapping")
    Sample(whole: "card: {}").expectError("no canvas")
    Sample(whole: "canvs: {}").expectError("\"canvas\"")
    Sample(whole: "canvas: {width: 1}").expectError("no height")
    Sample("data: {name: Ada}").expectError("s.yaml:2:7", "a list of rows", "[{name: Ada}]")
    Sample("version: 2").expectError("newer")
    Sample("card: {padding: 3}").expectError("content")
  }

  @Test func keysThatDoNothingWarn() throws {
    let sample = Sample(
      "stack: {}\ncard:\n  content: {text: a, fit: cover, gap: 1}\n  back: {maxLines: 1, top: 1}\n  footer: {height: 1}",
      set: ["x": "1"])
    #expect(
      try Set(sample.document().warnings.map(\.message)) == [
        "fit does nothing on a text", "gap does nothing on a text", "maxLines does nothing on a box",
        "stack does nothing here", "top does nothing on a view that fills its slot",
        "no placeholder uses \"x\", from the `set` option",
      ])
  }
}
