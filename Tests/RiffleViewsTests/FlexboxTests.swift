import RiffleCore
import RiffleViews
import Testing

/// What a comparison with a browser cannot show.
struct FlexboxTests {
  @Test func theRootFillsItsSlotWhateverItsOwnSize() throws {
    let root = Column { View().frame(height: .percent(50)) }.frame(width: 10, maxHeight: 10).margin(5)
    let frames = try BlockMeasurer().layout(root).frames
    #expect(frames == [Rect(x: 0, y: 0, width: 400, height: 300), Rect(x: 0, y: 0, width: 400, height: 150)])
  }

  @Test func textStyleIsInherited() throws {
    let root = Column { Text("10").fontWeight(700) }.fontSize(40).fontWeight(300)
    let text = try BlockMeasurer().layout(root).children[0]
    #expect(text.textStyle.fontSize == 40)
    #expect(text.textStyle.fontWeight == 700)
  }

  @Test func theBaselineFollowsTextThatIsCentredInItsBox() throws {
    let root = Row(alignItems: .baseline) {
      Text("10").frame(height: 100).justifyContent(.center)
      Text("10")
    }
    #expect(try BlockMeasurer().layout(root).children[1].frame.y == 42)
  }

  /// CSS Box Alignment, 4.1: `start` and `end` follow the writing mode, and only the `flex-` pair follows the flow.
  @Test(arguments: [Layout.Direction.row, .rowReverse, .column, .columnReverse], Layout.Wrap.allCases)
  func startAndEndIgnoreAReversedFlow(direction: Layout.Direction, wrap: Layout.Wrap) throws {
    let square = View().frame(width: 20, height: 20)
    let box = Column { [square, square.absolute()] }.flexDirection(direction).flexWrap(wrap)
    func origins(_ root: View) throws -> [Point] { try BlockMeasurer().layout(root).children.map(\.frame.origin) }
    let corner = Point(x: 380, y: 280)
    #expect(try origins(box.justifyContent(.start).alignItems(.start)) == [.zero, .zero])
    #expect(try origins(box.justifyContent(.end).alignItems(.end)) == [corner, corner])
    if wrap != .nowrap { #expect(try origins(box.justifyContent(.end).alignContent(.end)).first == corner) }
  }

  @Test func anImageWithNoPictureIsAnEmptyBox() throws {
    let root = Row(alignItems: .flexStart) { Image("").padding(3) }
    #expect(try BlockMeasurer().layout(root).children[0].frame == Rect(x: 0, y: 0, width: 6, height: 6))
  }

  @Test(arguments: [Text("wide").view, Image("wide").view]) func measuringErrorsNameTheView(leaf: View) throws {
    var leaf = leaf.id("title")
    leaf.location = FileLocation(file: "a.yaml", line: 3, column: 5)
    let root = Column { leaf }.id("outer")
    let error = #expect(throws: RiffleError.self) { try BlockMeasurer().layout(root) }
    #expect(error?.description == #"a.yaml:3:5: error: view "title": wide is not a number"#)
  }

  @Test(arguments: [Layout.Alignment.stretch, .baseline, .center], [Layout.Wrap.nowrap, .wrap])
  func deepTreesMeasureEachTextAFewTimes(alignment: Layout.Alignment, wrap: Layout.Wrap) throws {
    var view = Text("30 40 50").view
    for level in 1..<64 {
      view = Column(alignItems: alignment) { [view, Text("30 40 50").view] }
        .flexDirection(level.isMultiple(of: 2) ? .row : .column).flexWrap(wrap).padding(1).flexGrow(1)
    }
    let measurer = BlockMeasurer()
    #expect(try measurer.layout(view).frames.count == 127)
    #expect(measurer.textsMeasured <= 64 * 5)
  }

  @Test func theLargestTreeThatTheLimitsAllowIsLaidOut() throws {
    var view = View()
    for level in 1..<64 {
      let leaves = Array(repeating: Text("3 4").view, count: 316)
      view = Column { leaves + [view] }.flexDirection(level.isMultiple(of: 2) ? .row : .column)
    }
    try view.validate(limits: Limits())
    #expect(try BlockMeasurer().layout(view).frames.count == 19_972)
  }

  @Test func compoundingPercentagesStayFinite() throws {
    var view = View()
    for _ in 1..<100 { view = Row { view }.frame(width: .percent(1e6)).aspectRatio(1e-6).flexShrink(0) }
    let frames = try BlockMeasurer().layout(view).frames
    #expect(frames.allSatisfy { ($0.maxX + $0.maxY).isFinite })
  }
}
