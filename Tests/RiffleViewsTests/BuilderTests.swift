import RiffleCore
import RiffleViews
import Testing

struct BuilderTests {
  private struct Badge: ViewConvertible {
    var label: String
    var view: View { Text(label).id(label) }
  }

  @Test(arguments: [true, false]) func childrenFollowControlFlow(isNew: Bool) {
    let missing: View? = nil
    let row = Row {
      Badge(label: "first")
      if isNew { Text("").id("new") }
      if isNew { Image("a.png").id("yes") } else { Spacer().id("no") }
      for number in 1...2 { Badge(label: "\(number)") }
      missing
      ["a", "b"].map(Badge.init)
      Column {}.id("last")
    }
    let middle = isNew ? ["new", "yes"] : ["no"]
    let expected = ["first"] + middle + ["1", "2", "a", "b", "last"]
    #expect(row.view.children.compactMap(\.id) == expected)
  }

  @Test func aSpacerPushesItsNeighboursApart() throws {
    let row = Row(gap: 10, alignItems: .flexEnd) {
      Text("50")
      Spacer()
      Image("40 30")
    }
    let frames = try BlockMeasurer().layout(row.padding(20)).children.map(\.frame)
    #expect(frames.first == Rect(x: 20, y: 264, width: 50, height: 16))
    #expect(frames.last == Rect(x: 340, y: 250, width: 40, height: 30))
  }

  @Test func layoutModifiersSetTheirKeys() {
    var layout = Layout()
    (layout.width, layout.height, layout.minWidth, layout.minHeight) = (1, .percent(2), 3, 4)
    (layout.maxWidth, layout.maxHeight, layout.aspectRatio) = (5, 6, 7)
    layout.padding = Insets(top: 9, right: 8, bottom: 8, left: 8)
    (layout.margin, layout.autoMargins) = (Insets(top: 2, right: 1, bottom: 2, left: 1), .top)
    let sized = View().frame(width: 1, height: .percent(2), minWidth: 3, minHeight: 4).frame(maxWidth: 5, maxHeight: 6)
      .aspectRatio(7).padding(8).padding(top: 9).margin(horizontal: 1, vertical: 2).autoMargins(.top)
    #expect(sized.layout == layout)

    (layout.flexDirection, layout.flexWrap, layout.justifyContent) = (.rowReverse, .wrap, .center)
    (layout.alignItems, layout.alignContent, layout.alignSelf) = (.baseline, .spaceAround, .flexEnd)
    (layout.flexGrow, layout.flexShrink, layout.flexBasis, layout.rowGap, layout.columnGap) = (2, 3, 4, 5, 6)
    (layout.position, layout.left, layout.top, layout.right, layout.bottom) = (.absolute, 1, 2, 3, 4)
    let flowed = sized.flexDirection(.rowReverse).flexWrap().justifyContent(.center).alignItems(.baseline)
      .alignContent(.spaceAround).alignSelf(.flexEnd).flexGrow(2).flexShrink(3).flexBasis(4).gap(row: 5, column: 6)
      .absolute(left: 1, top: 2, right: 3, bottom: 4)
    #expect(flowed.layout == layout)
    #expect(flowed.relative(top: 1).layout.position == .relative)
  }

  @Test func appearanceModifiersSetTheirKeys() {
    var look = Appearance()
    (look.background, look.border, look.borderRadius) = ([.color(.white)], Border(width: 2, color: .white), 3)
    (look.shadows, look.opacity, look.rotate, look.clip) = ([Shadow(x: 1, y: 2, blur: 3, spread: 4)], 0.5, 6, true)
    let view = View().background(.white).border(width: 2, color: .white).borderRadius(3)
      .shadow(x: 1, y: 2, blur: 3, spread: 4).opacity(0.5).rotate(6).clip()
    #expect(view.appearance == look)

    let stops = [ColorStop(.white), ColorStop(.black)]
    let layered = view.background(
      .linearGradient(colors: [.white, .black], angle: 90), .radialGradient(colors: [.white, .black]))
    let linear = LinearGradient(direction: .angle(90), stops: stops)
    #expect(layered.appearance.background == [.linearGradient(linear), .radialGradient(RadialGradient(stops: stops))])
  }

  @Test func textModifiersSetTheirKeys() {
    var style = TextStyle()
    (style.fontFamily, style.fontSize, style.fontWeight, style.fontStyle) = ("Noto Serif", 48, 700, .italic)
    (style.color, style.lineHeight, style.letterSpacing, style.textAlign) = (.white, 1.5, 2, .center)
    (style.wordBreak, style.lang) = (.keepAll, "ko")
    (style.textShadow, style.textStroke) = ([Shadow(x: 1, y: 2, blur: 3)], Border(width: 4))
    let view = Text("a").fontFamily("Noto Serif").fontSize(48).fontWeight(700).fontStyle(.italic).color(.white)
      .lineHeight(1.5).letterSpacing(2).textAlign(.center).wordBreak(.keepAll).lang("ko")
      .textShadow(x: 1, y: 2, blur: 3).textStroke(width: 4)
    #expect(view.textStyle == style)
    #expect(view.content == .text(Text("a")))
  }

  @Test func spansReadAsTheyAreDrawn() {
    let text = Text(spans: ["Pay \(2) ", .icon("gem.svg"), .styled("now", fontWeight: 700, isUnderlined: true)])
    #expect(text.spans.map(\.content) == [.string("Pay 2 "), .icon("gem.svg"), .string("now")])
    #expect(text.spans.map(\.fontWeight) == [nil, nil, 700])
    #expect(text.spans.map(\.isUnderlined) == [false, false, true])
  }
}
