// A program written against Riffle 0.1, which uses every public symbol of that release. It is never edited: if it
// stops compiling or passing, a change has broken the promise to such programs. Its target cannot see `package` API.
import Foundation
import Riffle
import RiffleTesting
import Testing

private func value<T: Sendable & Hashable>(_ value: T) -> T { value }
private func words<T: CaseIterable & RawRepresentable<String> & Sendable & Hashable>(_ cases: [T]) -> [String] {
  #expect(cases.allSatisfy { T.allCases.contains($0) && T(rawValue: $0.rawValue) == $0 })
  return cases.map(\.rawValue)
}

private func withFolder(_ body: (String) throws -> Void) throws {
  let folder = FileManager.default.temporaryDirectory.appendingPathComponent("riffle-client-\(UUID())").path
  try FileManager.default.createDirectory(atPath: folder, withIntermediateDirectories: true)
  defer { try? FileManager.default.removeItem(atPath: folder) }
  try body(folder)
}

private struct Swatch: ViewConvertible, Snapshottable {
  var view: View { View().background(.red) }
}

private struct Wrapped: Snapshottable {
  var snapshotSubject: SnapshotSubject { Swatch().snapshotSubject }
}

private final class Deck: CardStackDataSource, CardStackDelegate {
  var count = 6
  var heard: [String] = []

  func numberOfCards(in cardStack: CardStack) -> Int { count }
  func cardStack(_ cardStack: CardStack, cardForIndexAt index: Int) throws -> Card { Card { Swatch() } }
  func cardStack(_ cardStack: CardStack, didSelectCardAt index: Int) { heard.append("select \(index)") }
  func cardStack(_ cardStack: CardStack, didSwipeCardAt index: Int, with direction: SwipeDirection) {
    heard.append("swipe \(index) \(direction.rawValue)")
  }
  func cardStack(_ cardStack: CardStack, didUndoCardAt index: Int, from direction: SwipeDirection) {
    heard.append("undo \(index)")
  }
  func didSwipeAllCards(_ cardStack: CardStack) { heard.append("all") }
}

private final class SilentDelegate: CardStackDelegate {}

struct Release01Client {
  let size = Size(width: 40, height: 20)

  @Test func geometryAndColor() {
    var (point, extent, rect, insets) = (Point.zero, Size.zero, Rect(x: 0, y: 0, width: 0, height: 0), Insets())
    (point.x, point.y, extent.width, extent.height) = (1, 2, 3, 4)
    (rect.x, rect.y, rect.width, rect.height) = (point.x, point.y, extent.width, extent.height)
    #expect(value(point) == Point(x: 1, y: 2) && value(extent) == Size(width: 3, height: 4))
    #expect(value(rect) == Rect(x: 1, y: 2, width: 3, height: 4))
    (insets.top, insets.right, insets.bottom, insets.left) = (rect.x, rect.y, rect.width, rect.height)
    #expect(value(insets) == Insets(top: 1, right: 2, bottom: 3, left: 4))
    #expect(Insets(integerLiteral: 2) == Insets(rect.y) && Insets(floatLiteral: 2.5) == 2.5)

    var color = Color.transparent
    (color.red, color.green, color.blue, color.alpha) = (UInt8(1), UInt8(2), UInt8(3), UInt8(255))
    #expect(value(color) == Color(red: 1, green: 2, blue: 3) && color == Color(hex: UInt32(0x010203)))
    #expect(Color(red: 0, green: 0, blue: 0, alpha: 0) == Color(hex: 0, opacity: 0))
    #expect([Color.black, .white, .red, .green, .blue].map(\.green) == [0, 255, 0, 128, 0])
  }

  @Test func limitsAndErrors() throws {
    var limits = Limits()
    let paths: [WritableKeyPath<Limits, Int>] = [
      \.canvasSide, \.canvasPixels, \.imagePixels, \.imageBytes, \.sceneBytes, \.nesting, \.views, \.textLength,
      \.frames, \.rows,
    ]
    for path in paths { limits[keyPath: path] = 30 }
    let stored = """
      {"canvasSide": 30, "canvasPixels": 30, "imagePixels": 30, "imageBytes": 30, "sceneBytes": 30, "nesting": 30,
       "views": 30, "textLength": 30, "frames": 30, "rows": 30}
      """
    #expect(try JSONDecoder().decode(Limits.self, from: Data(stored.utf8)) == value(limits))
    #expect(try JSONDecoder().decode(Limits.self, from: JSONEncoder().encode(limits)) == limits)

    try withFolder { folder in
      try "canvas: {width: 1, height: nope}".write(toFile: "\(folder)/bad.yaml", atomically: true, encoding: .utf8)
      var error = try #require(throws: RiffleError.self) { try Scene(contentsOf: "\(folder)/bad.yaml") }
      switch value(error).kind {
      case .input: break
      case .system, .interrupted: Issue.record("a bad scene is bad input")
      }
      var diagnostic: Diagnostic = value(error.diagnostics[0])
      switch diagnostic.severity {
      case .error: break
      case .warning, .note: Issue.record("a bad scene is an error")
      }
      var place: FileLocation = value(try #require(diagnostic.location))
      #expect(place.file == "\(folder)/bad.yaml" && place.line == 1 && place.column == 28)
      (place.file, place.line, place.column) = ("a", 2, nil)
      (diagnostic.severity, diagnostic.message, diagnostic.remedy) = (.note, "why", "how")
      (diagnostic.location, diagnostic.row, diagnostic.view) = (place, 3, "v")
      (error.kind, error.diagnostics) = (.system, [diagnostic])
      #expect(place.description == "a:2" && diagnostic.description == "a:2: note: row 3, view \"v\": why\n  how")
      #expect(error.description == diagnostic.description)
      let json = """
        {"severity": "note", "message": "why", "remedy": "how", "location": {"file": "a", "line": 2}, "row": 3,
         "view": "v"}
        """
      #expect(try JSONDecoder().decode(Diagnostic.self, from: Data(json.utf8)) == diagnostic)
      #expect(try JSONDecoder().decode(FileLocation.self, from: JSONEncoder().encode(place)) == place)
      #expect(try JSONDecoder().decode(RiffleError.Kind.self, from: JSONEncoder().encode(error.kind)) == .system)
      #expect(RiffleError.Kind(rawValue: "input") == .input && Diagnostic.Severity(rawValue: "note") == .note)
    }
  }

  @Test func keywords() {
    #expect(words([Layout.Direction.row, .column, .rowReverse, .columnReverse])[2] == "row-reverse")
    let distributions: [Layout.Distribution] = [
      .flexStart, .flexEnd, .start, .end, .center, .stretch, .spaceBetween, .spaceAround, .spaceEvenly,
    ]
    #expect(words(distributions)[8] == "space-evenly")
    #expect(words([Layout.Alignment.flexStart, .flexEnd, .start, .end, .center, .stretch, .baseline])[1] == "flex-end")
    #expect(words([Layout.Wrap.nowrap, .wrap, .wrapReverse]) == ["nowrap", "wrap", "wrap-reverse"])
    #expect(words([Layout.Position.relative, .absolute]) == ["relative", "absolute"])
    #expect(words([Image.Fit.cover, .contain, .fill, .tile]) == ["cover", "contain", "fill", "tile"])
    #expect(words([TextStyle.FontStyle.normal, .italic]) == ["normal", "italic"])
    #expect(words([TextStyle.Alignment.start, .end, .left, .right, .center, .justify])[5] == "justify")
    #expect(words([TextStyle.WordBreak.normal, .breakWord, .breakAll, .keepAll])[3] == "keep-all")
    #expect(words([Edge.right, .left, .top, .bottom]) == ["right", "left", "top", "bottom"])
    #expect(words([Face.front, .back]) == ["front", "back"])
    #expect(words([SwipeDirection.left, .right, .up, .down]) == ["left", "right", "up", "down"])
    #expect(words([RecordMode.never, .missing, .failed, .all]) == ["never", "missing", "failed", "all"])
    #expect(words([SnapshotResult.Status.error, .changed, .new, .orphaned, .recorded, .removed, .passed])[2] == "new")
  }

  /// These enums were not marked as open to new cases, so a switch over one needs no default.
  @Test func closedEnums() throws {
    for direction in Layout.Direction.allCases {
      switch direction {
      case .row, .rowReverse: #expect(direction.rawValue.hasPrefix("row"))
      case .column, .columnReverse: #expect(direction.rawValue.hasPrefix("column"))
      }
    }
    for edge in Edge.allCases {
      switch edge {
      case .left, .right, .top, .bottom: break
      }
    }
    for face in try JSONDecoder().decode([Face].self, from: JSONEncoder().encode(Face.allCases)) {
      switch face {
      case .front, .back: break
      }
    }
    for way in try JSONDecoder().decode([SwipeDirection].self, from: JSONEncoder().encode(SwipeDirection.allCases)) {
      switch way {
      case .left, .right, .up, .down: break
      }
    }
  }

  @Test func layoutModifiersSetTheirProperties() {
    var layout = Layout()
    let half: Length? = Length.percent(50)
    (layout.width, layout.height, layout.minWidth) = (half, Length.points(2), Length(integerLiteral: 3))
    (layout.minHeight, layout.maxWidth, layout.maxHeight) = (Length(floatLiteral: 4.5), 5, 6)
    (layout.aspectRatio, layout.padding, layout.margin) = (Double(2), Insets(top: 1, right: 2, bottom: 3, left: 2), 0)
    layout.margin = Insets(top: 4, right: 5, bottom: 6, left: 5)
    layout.autoMargins = Layout.Edges(rawValue: Layout.Edges.top.rawValue).union([.right, .bottom, .left])
    (layout.flexDirection, layout.justifyContent, layout.alignItems) = (.row, .center, .end)
    (layout.alignContent, layout.alignSelf, layout.flexWrap) = (.start, .baseline, .wrap)
    (layout.flexGrow, layout.flexShrink, layout.flexBasis) = (Double(2), Double(3), half)
    (layout.rowGap, layout.columnGap, layout.position) = (Double(7), Double(8), .absolute)
    (layout.left, layout.top, layout.right, layout.bottom) = (1, 2, 3, half)

    var view = View().frame(width: half, height: 2, minWidth: 3, minHeight: 4.5, maxWidth: 5, maxHeight: 6)
    view = view.aspectRatio(2).padding(9).padding(horizontal: 2, vertical: 3)
    view = view.padding(top: 1, right: nil, bottom: nil, left: nil)
    view = view.margin(9).margin(horizontal: 5, vertical: 6).margin(top: 4, right: nil, bottom: nil, left: nil)
    view = view.autoMargins([.top, .right, .bottom, .left]).flexDirection(.row).justifyContent(.center)
    view = view.alignItems(.end).alignContent(.start).alignSelf(.baseline).flexGrow(2).flexShrink(3)
    view = view.flexBasis(.percent(50)).flexWrap(.nowrap).flexWrap().gap(1).gap(row: 7, column: 8)
    view = view.relative(left: 9, top: 9, right: 9, bottom: 9).absolute(left: 1, top: 2, right: 3, bottom: half)
    #expect(view.layout == value(layout))
    view.layout = View().frame().padding(top: 1).margin(left: 1).relative().absolute().layout
    #expect(view.layout.padding.top == 1 && view.layout.margin.left == 1)
    switch value(Length.points(1)) {
    case .points(let points): #expect(points == 1)
    case .percent: Issue.record("a length changed its kind")
    @unknown default: Issue.record("a length changed its kind")
    }
  }

  @Test func appearanceModifiersSetTheirProperties() {
    var (border, corners, shadow, appearance) = (Border(), Corners(), Shadow(), Appearance())
    (border.width, border.color) = (Double(2), .red)
    (corners.topLeft, corners.topRight, corners.bottomRight, corners.bottomLeft) = (1, 2, 3, .percent(4))
    (shadow.x, shadow.y, shadow.blur, shadow.spread, shadow.color) = (Double(1), Double(2), Double(3), Double(4), .red)
    #expect(value(border) == Border(width: 2, color: .red))
    #expect(value(corners) == Corners(topLeft: 1, topRight: 2, bottomRight: 3, bottomLeft: .percent(4)))
    #expect(Corners(integerLiteral: 2) == Corners(.points(2)) && Corners(floatLiteral: 2.5) == 2.5)
    #expect(value(shadow) == Shadow(x: 1, y: 2, blur: 3, spread: 4, color: .red))
    (appearance.background, appearance.border, appearance.borderRadius) = ([.color(.blue)], border, corners)
    (appearance.shadows, appearance.opacity, appearance.rotate, appearance.clip) = ([shadow], 0.5, Double(9), true)

    var view = View().background(.color(.red), .color(.white)).background(.blue).border().border(width: 2, color: .red)
    view = view.borderRadius(3).borderRadius(corners: corners).shadow().shadow([])
    view = view.shadow(x: 1, y: 2, blur: 3, spread: 4, color: .red).opacity(0.5).rotate(9).clip(false).clip()
    #expect(view.appearance == value(appearance))
    view.appearance = Appearance()
    #expect(view == View())
  }

  @Test func gradients() {
    var stop = ColorStop(.white)
    (stop.color, stop.position) = (.red, .percent(10))
    #expect(value(stop) == ColorStop(.red, at: .percent(10)))
    var linear = LinearGradient(stops: [])
    (linear.direction, linear.stops) = (LinearGradient.Direction.corner(right: true, bottom: false), [stop])
    #expect(value(linear) == LinearGradient(direction: .corner(right: true, bottom: false), stops: [stop]))
    let plain = LinearGradient(direction: .angle(90), stops: [ColorStop(.red)])
    #expect(value(Fill.linearGradient(colors: [.red], angle: 90)) == Fill.linearGradient(plain))
    #expect(Fill.linearGradient(colors: [.red]) != Fill.linearGradient(plain))
    var radial = RadialGradient(stops: [ColorStop(.red)])
    #expect(Fill.radialGradient(colors: [.red]) == Fill.radialGradient(radial))
    (radial.isCircle, radial.extent, radial.centerX, radial.centerY, radial.stops) = (true, .radii(1, 2), 3, 4, [stop])
    #expect(
      value(radial) == RadialGradient(isCircle: true, extent: .radii(1, 2), centerX: 3, centerY: 4, stops: [stop]))
    #expect(Set<RadialGradient.Extent>([.closestSide, .closestCorner, .farthestSide, .farthestCorner]).count == 4)
  }

  @Test func textAndImages() {
    var style = TextStyle()
    (style.fontFamily, style.fontSize, style.fontWeight, style.fontStyle) = ("Inter", Double(9), Int(700), .italic)
    (style.color, style.lineHeight, style.letterSpacing, style.textAlign) = (.red, Double(2), Double(1), .center)
    (style.wordBreak, style.lang, style.textStroke) = (.keepAll, "ja", Border(width: 2, color: .blue))
    style.textShadow = [Shadow(x: 1, y: 2, blur: 3, color: .red)]
    var view = Text("a").fontFamily("Inter").fontSize(9).fontWeight(700).fontStyle(.italic).color(.red).lineHeight(2)
    view = view.letterSpacing(1).textAlign(.center).wordBreak(.keepAll).lang("ja").textShadow().textShadow([])
    view = view.textShadow(x: 1, y: 2, blur: 3, color: .red).textStroke().textStroke(width: 2, color: .blue).id("t")
    #expect(view.textStyle == value(style) && view.id == "t" && view.content == View.Content.text(Text("a")))
    (view.textStyle, view.id, view.content) = (TextStyle(), nil, .box([]))
    #expect(value(view) == View(.box([])).view)

    var span = Text.Span(Text.Span.Content.icon("a.png"))
    #expect(span == .icon("a.png") && Text.Span(stringLiteral: "1") == "\(1)" && Text.Span.styled("1") == "1")
    (span.content, span.fontWeight, span.fontSize, span.color) = (.string("b"), Int(300), Double(8), .red)
    (span.isItalic, span.isUnderlined, span.isStruckThrough) = (true, true, true)
    let styled = Text.Span.styled(
      "b", fontWeight: 300, fontSize: 8, color: .red, isItalic: true, isUnderlined: true, isStruckThrough: true)
    var text = Text(spans: [])
    (text.spans, text.maxLines, text.minFontSize) = ([value(span)], Int(2), Double(6))
    #expect(value(text) == Text(spans: [styled], maxLines: 2, minFontSize: 6))
    #expect(Text("b", maxLines: 2, minFontSize: 6).view != text.view)

    var image = Image("a")
    (image.source, image.fit, image.focus, image.fallback) = ("b", .tile, .zero, "c")
    #expect(value(image).view == View(.image(Image("b", fit: .tile, focus: .zero, fallback: "c"))))
  }

  @Test func builders() {
    let (missing, many): (Text?, [any ViewConvertible]) = (nil, [Spacer(), Swatch()])
    let row = Row(gap: 1, justifyContent: .center, alignItems: .end) {
      missing
      many
      for number in 0..<2 { if number == 0 { Text("a") } else { Text("b") } }
      if many.isEmpty { Text("c") }
    }
    let children = [Spacer().view, Swatch().view, Text("a").view, Text("b").view]
    #expect(row.view.content == .box(children) && row.view.layout.flexDirection == .row)
    #expect(Column(gap: 1, justifyContent: .center, alignItems: .end) { children }.view.content == row.view.content)
    let one = ViewBuilder.buildExpression(Spacer()) + ViewBuilder.buildExpression(many)
    let joined = ViewBuilder.buildArray([ViewBuilder.buildEither(first: one), ViewBuilder.buildEither(second: [])])
    #expect(ViewBuilder.buildBlock(joined, ViewBuilder.buildOptional(nil)).count == 3)
  }

  @Test func cardsAndOptions() {
    var card = Card(width: 1, height: 2)
    (card.width, card.height, card.background, card.border) = (Double(30), Double(20), [.color(.red)], Border())
    (card.borderRadius, card.shadows, card.textStyle) = (Corners(2), [Shadow()], TextStyle())
    (card.content, card.footer, card.back) = (Swatch().view, Spacer().view, Text("a").view)
    (card.footerHeight, card.footerIsOpaque, card.face) = (Length.points(5), nil, Face.front)
    (card.swipeDirections, card.animationOptions) = (SwipeDirection.allCases, CardAnimationOptions())
    card.setOverlay(Swatch().view, forDirection: .left)
    card.setOverlays([:])
    let built = Card(
      width: 30, height: 20, background: .red, border: Border(), borderRadius: 2, shadow: Shadow(), footerHeight: 5,
      content: { Swatch() }, footer: { Spacer() }, back: { Text("a") }
    ).withOverlay(.left) { Swatch() }
    #expect(value(card) == built && card.overlay(forDirection: .left) == Swatch().view && Card().width == nil)

    let numbers: [WritableKeyPath<CardAnimationOptions, Double>] = [
      \.maximumRotationAngle, \.minimumSwipeSpeed, \.relativeSwipeOverlayFadeDuration,
      \.relativeReverseSwipeOverlayFadeDuration, \.resetSpringDamping, \.totalResetDuration,
      \.totalReverseSwipeDuration, \.totalSwipeDuration,
    ]
    #expect(numbers.map { value(card.animationOptions)[keyPath: $0] } == [18, 1100, 0.15, 0.15, 0.5, 0.6, 0.25, 0.7])
    card.animationOptions.minimumSwipeDistance = Double(10)
    #expect(card != built)

    var behind = StackAnimationOptions()
    (behind.resetDuration, behind.swipeDuration, behind.undoDuration, behind.shiftDuration) = (nil, nil, nil, 0.1)
    var (stack, grid) = (StackOptions(), GridOptions())
    (stack.visible, stack.scale, stack.offset, stack.insets, stack.animation) = (3, 0.9, .zero, 1, value(behind))
    (grid.columns, grid.gap, grid.insets) = (2, 3, 4)
    #expect(value(Arrangement.stack(stack)) == .stack(StackOptions(visible: 3, scale: 0.9, offset: .zero, insets: 1)))
    #expect(Arrangement.grid(value(grid)) == .grid(GridOptions(columns: 2, gap: 3, insets: 4)))
    #expect(Set<Arrangement>([.single, .stack(), .grid()]).count == 3)
  }

  @Test func everyStepPlays() throws {
    var sample = DragPoint(time: 1, x: 0, y: 0)
    (sample.time, sample.offset) = (0.1, Point(x: 1, y: 0))
    let curves: [Curve] = [.linear, .easeIn, .easeOut, .easeInOut, .bezier(x1: 0, y1: 0, x2: 1, y2: 1)]
    let curve = value(Curve.spring(damping: 0.5))
    let steps: [Step] = [
      .wait(0.1), .flip(), .zoomFade(), .tap(), .swipe(.left), .undo(), .shift(), .animate(), .together([]),
      .flip(from: .top, card: 1, perspective: 99, pullBack: false, shade: 0, duration: 1, curve: curve),
      .zoomFade(card: 1, reverse: true, duration: 1, curve: curves[0]), .tap(card: 1, duration: 1, curve: curves[1]),
      .swipe(.up, animated: false, duration: 1, curve: curves[2]), .undo(animated: false, duration: 1, curve: curve),
      .drag(by: .zero), .drag(path: [value(sample)]),
      .drag(by: .zero, from: .zero, velocity: .zero, release: true, duration: 1, curve: curves[3]),
      .drag(path: [sample], from: .zero, velocity: .zero, release: true),
      .shift(2, animated: false, duration: 1, curve: curves[4]), .delete(indices: [0]), .delete(positions: [3]),
      .together([.wait(1)], duration: 1, curve: curve),
      .animate(card: 0, x: 1, y: 1, scale: 1, rotate: 1, opacity: 1, duration: 1, curve: curve),
    ]
    let cards = [Card](repeating: Card(background: .red) {}, count: 6)
    var scene = Scene(
      size: size, cards: cards, arrangement: .stack(StackOptions(insets: 0)), timeline: steps.map(value))
    scene.insertCard(Card(background: .blue) {}, atIndex: 0, position: 0)
    scene.appendCards(cards)
    #expect(try Renderer().image(of: scene, at: 1000)[20, 10] == .blue)
  }

  @Test func rendering() throws {
    var scene = Scene(size: .zero)
    (scene.size, scene.canvas, scene.fonts) = (size, Swatch().view, [String]())
    (scene.arrangement, scene.timeline, scene.showTouches) = (.single, [.wait(0.1)], false)
    let renderer: any Sendable = Renderer(limits: Limits(), threads: 1)
    let bitmap: Bitmap = try #require(renderer as? Renderer).image(of: scene, at: 0, scale: 2)
    #expect(bitmap.width == 80 && bitmap.height == 40 && bitmap[0, 0] == .red)
    #expect(bitmap.description == "Bitmap(80 × 40)" && bitmap.customMirror.children.isEmpty)
    #expect(try Renderer().check(scene) == [Diagnostic]())
    try withFolder { folder in
      try Data(bitmap.png()).write(to: URL(fileURLWithPath: "\(folder)/a.png"))
      #expect(try Renderer().write(scene, to: "\(folder)/b.png", at: 0, fps: nil, scale: 2) == [Diagnostic]())
      #expect(try Bitmap(contentsOf: "\(folder)/a.png") == Bitmap(contentsOf: "\(folder)/b.png", limits: Limits()))
      for name in ["c.jpg", "c.gif", "c.apng", "c.webp", "frames"] {
        try Renderer().write(scene, to: "\(folder)/\(name)")
      }
      #expect(FileManager.default.fileExists(atPath: "\(folder)/frames/frame-0005.png"))
      let file = "{canvas: {width: '{{w}}', height: '{{h}}'}, data: [{w: 1}, {w: 2}]}"
      try file.write(toFile: "\(folder)/s.yaml", atomically: true, encoding: .utf8)
      let read = try Scene(contentsOf: "\(folder)/s.yaml", row: 2, values: ["h": "3"], limits: Limits())
      #expect(read.size == Size(width: 2, height: 3))
    }
  }

  @Test func cardStacks() throws {
    let deck = Deck()
    let stack = try CardStack(size: size, options: StackOptions(insets: 0), dataSource: nil, delegate: nil)
    (stack.dataSource, stack.delegate) = (deck, deck)
    try stack.reloadData()
    #expect(stack.size == size && stack.options.visible == 2 && stack.topCardIndex == 0)
    let top: CardStack.VisibleCard = value(stack.visibleCards[0])
    #expect(top.index == 0 && top.card == stack.card(forIndexAt: 0) && top.center == Point(x: 20, y: 10))
    #expect(top.scale == 1 && top.rotation == 0 && top.overlayOpacities == [SwipeDirection: Double]())

    stack.startRecording()
    try stack.tap()
    try stack.swipe(.left)
    #expect(stack.isRecording && stack.isAnimating && stack.swipedCards() == [0])
    try stack.undoLastSwipe()
    try stack.swipe(.up, animated: false)
    try stack.undoLastSwipe(animated: false)
    try stack.shift()
    try stack.shift(withDistance: -1, animated: false)
    try stack.drag(by: Point(x: 1, y: 0))
    try stack.drag(path: [DragPoint(time: 1, x: 1, y: 0)], from: .zero, velocity: .zero, release: true)
    try stack.drag(by: .zero, from: .zero, velocity: nil, release: false, duration: 1, curve: .linear)
    #expect(stack.isDragging)
    try stack.endDrag(velocity: .zero)
    try stack.endDrag()
    try stack.settle()
    let time: Double = stack.time
    try stack.advance(by: 1)
    #expect(stack.time == time + 1 && stack.scene.timeline == stack.stopRecording().timeline)
    #expect(stack.snapshot.timeline.isEmpty)
    #expect(deck.heard == ["select 0", "swipe 0 left", "undo 0", "swipe 0 up", "undo 0"])

    deck.count = 7
    try stack.insertCard(atIndex: 0, position: 1)
    deck.count = 8
    try stack.appendCards(atIndices: [7])
    deck.count = 7
    try stack.deleteCards(atIndices: [7])
    deck.count = 6
    try stack.deleteCards(atPositions: [6])
    #expect(stack.numberOfRemainingCards() == 6 && stack.remainingCards() == [1, 0, 2, 3, 4, 5])
    #expect(stack.positionForCard(at: 0) == 1 && stack.indexForCard(atPosition: 0) == 1)

    let silent = SilentDelegate()
    silent.cardStack(stack, didSelectCardAt: 0)
    silent.cardStack(stack, didSwipeCardAt: 0, with: .up)
    silent.cardStack(stack, didUndoCardAt: 0, from: .up)
    silent.didSwipeAllCards(stack)
    #expect(try CardStack(size: size).numberOfRemainingCards() == 0)
  }

  @Test func snapshots() throws {
    var tolerance = Tolerance.exact
    (tolerance.threshold, tolerance.ignoresAntialiasing, tolerance.ignoredRegions) = (0.1, true, [Rect]())
    (tolerance.maxPixels, tolerance.maxRatio) = (Int(1), nil)
    #expect(
      value(tolerance)
        == Tolerance(threshold: 0.1, ignoresAntialiasing: true, ignoredRegions: [], maxPixels: 1, maxRatio: nil))
    let (card, scene) = (Card(), Scene(size: size))
    let (stack, bitmap) = (try CardStack(size: size), try Renderer().image(of: scene))
    let subjects: [any Snapshottable] = [View(), Text("a"), Image("a"), Row {}, Column {}, card, scene, stack, bitmap]
    let own = [card.snapshotSubject, scene.snapshotSubject, stack.snapshotSubject, bitmap.snapshotSubject]
    #expect((subjects.map(\.snapshotSubject) + own as [any Sendable]).count == 13)

    try withFolder { folder in
      let first = verifySnapshot(of: Wrapped(), size: size, at: 0, named: "a", record: .all, in: folder, test: "t")
      #expect(first.status == .recorded)
      assertSnapshot(
        of: Wrapped(), size: size, at: 0, fps: nil, scale: 1, keyFrames: nil, named: "a", tolerance: tolerance,
        record: .never, in: folder, test: "t", fileID: #fileID, filePath: #filePath, line: #line, column: #column)
      assertSnapshot(of: Swatch(), size: size, at: 0, named: "a", record: .never, in: folder, test: "t")
      let result: SnapshotResult = verifySnapshot(
        of: View().background(.blue), size: size, at: 0, fps: nil, scale: 1, keyFrames: nil, named: "a",
        tolerance: .exact, record: .never, in: folder, test: "t", filePath: #filePath)
      #expect(result.status == .changed && result.isFailure && result.name == "t.a" && result.differingPixels == 800)
      #expect(result.description.contains(result.summary) && result.reasons.allSatisfy(result.description.contains))
      #expect(result.unmeasuredFrames == 0 && result.warnings == [Diagnostic]())

      func fading(_ color: Color) -> Scene {
        Scene(size: size, cards: [Card(background: color) {}], timeline: [.flip()])
      }
      #expect(verifySnapshot(of: fading(.red), named: "b", record: .missing, in: folder).status == .recorded)
      let changed = verifySnapshot(of: fading(.blue), named: "b", record: .never, in: folder)
      let frame: SnapshotResult.Frame = value(try #require(changed.firstDifferingFrame))
      #expect(frame.index == 0 && frame.time == 0)
    }
  }
}
