import Riffle
import Testing

/// Code as it is written for iOS.
struct PortingTests {
  private let renderer = Renderer(threads: 1)

  @Test func aNumberGoesWhereALengthDoes() {
    let (side, count) = (12.5, 3)
    #expect(
      View().frame(width: side, height: .percent(50), minWidth: count)
        == View().frame(width: 12.5, height: .percent(50), minWidth: 3))
    #expect(View().absolute(left: side, top: 1).flexBasis(side) == View().absolute(left: 12.5, top: 1).flexBasis(12.5))
    #expect(View().relative(top: -side) == View().relative(top: -12.5))
    #expect(Corners(side) == 12.5 && Corners(topLeft: side).topLeft == .points(12.5))
    #expect(ColorStop(.red, at: side).position == .points(12.5))
    #expect(Card(borderRadius: side, footerHeight: side) {} == Card(borderRadius: 12.5, footerHeight: 12.5) {})
  }

  @Test func anyViewFillsASlot() {
    var card = Card()
    card.content = Text("Otter")
    card.footer = Row { Spacer() }
    card.back = Image("back.png")
    card.setOverlay(Text("LIKE"), forDirection: .right)
    card.setOverlays([.left: Text("NOPE"), .up: Image("star.png")])
    let expected = Card {
      Text("Otter")
    } footer: {
      Row { Spacer() }
    } back: {
      Image("back.png")
    }
    .withOverlay(.right) { Text("LIKE") }.withOverlay(.left) { Text("NOPE") }.withOverlay(.up) { Image("star.png") }
    #expect(card == expected)
  }

  @Test func aColourIsReadAsCSS() throws {
    #expect(try Color("rebeccapurple") == Color(hex: 0x663399) && Color("rgb(1 2 3 / 0)").alpha == 0)
    #expect(throws: RiffleError.self) { try Color("#12") }
  }

  @Test func directionsHaveVectors() {
    #expect(SwipeDirection.allDirections.map { [$0.vector.x, $0.vector.y] } == [[-1, 0], [1, 0], [0, -1], [0, 1]])
  }

  @Test(arguments: [
    (Point(x: 50, y: 0), Point.zero, true), (Point(x: -50, y: 0), .zero, false),
    (Point(x: 0, y: -5), Point(x: 0, y: -300), true), (Point(x: 0, y: 5), Point(x: 0, y: 300), false),
  ])
  func eachDirectionHasThresholdsOfItsOwn(drag: Point, velocity: Point, swipes: Bool) throws {
    var card = Card()
    card.animationOptions.minimumSwipeDistances[.right] = 40
    card.animationOptions.minimumSwipeSpeeds[.up] = 200
    let scene = Scene(
      size: Size(width: 400, height: 400), cards: [card], arrangement: .stack(),
      timeline: [.drag(by: drag, velocity: velocity)])
    #expect(try renderer.inspect(scene, at: 60).cards.isEmpty == swipes)
  }

  @Test(arguments: [(Double.pi / 10, true), (-Double.pi / 4, true), (18, false), (0, false), (0.5, false), (1, false)])
  func anAngleThatLooksLikeRadiansIsAWarning(angle: Double, warns: Bool) throws {
    var card = Card()
    card.animationOptions.maximumRotationAngle = angle
    let warnings = try renderer.check(Scene(size: Size(width: 40, height: 40), cards: [card], arrangement: .stack()))
    #expect(warnings.map { $0.severity == .warning && $0.message.contains("radians") } == (warns ? [true] : []))
  }
}
