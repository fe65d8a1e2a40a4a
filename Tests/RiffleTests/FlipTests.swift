import Riffle
import TestSupport
import Testing

/// The flip and the zoom-fade, measured from pixels.
struct FlipTests {
  let scratch: Scratch

  init() throws { scratch = try Scratch() }

  /// A 600 × 840 card at 0.175 s: the near edge is 275.6 from the centre and 840 long, the far one 247.7 and 754.9.
  @Test(arguments: Edge.allCases)
  func workedValues(from edge: Edge) throws {
    let isVertical = edge == .top || edge == .bottom
    var card = Card(width: isVertical ? 840 : 600, height: isVertical ? 600 : 840)
    card.background = [.color(.white)]
    let scene = Scene(size: Size(width: 900, height: 900), cards: [card], timeline: [.flip(from: edge)])
    let picture = try Renderer().image(of: scene, at: 0.175)
    // Coverage with `along` running toward the near edge, whichever that is.
    func coverage(along: Int, across: Int) -> Double {
      let place = edge == .right || edge == .bottom ? along : 899 - along
      return Double(picture[isVertical ? across : place, isVertical ? place : across].alpha) / 255
    }
    func reach(_ range: Range<Int>) -> Double { range.map { coverage(along: $0, across: 450) }.reduce(0, +) }
    func length(at along: Int) -> Double { (0..<900).map { coverage(along: along, across: $0) }.reduce(0, +) }
    #expect(near(reach(450..<900), 275.6, within: 0.5))
    #expect(near(reach(0..<450), 247.7, within: 0.5))
    #expect(near(length(at: 723), 840, within: 1.5))
    #expect(near(length(at: 204), 754.9, within: 1.5))
  }

  @Test(arguments: ["right", "left", "top", "bottom"])
  func theBackIsNeitherMirroredNorUpsideDown(from edge: String) throws {
    let prepared = try scratch.prepared(
      """
      canvas: {width: 200, height: 200}
      card:
        width: 120
        height: 120
        content: {background: lime}
        back: {background: blue, children: [{width: 40, height: 40, background: red}]}
      timeline: [{flip: {from: \(edge), shade: 0}}]
      """)
    #expect(try prepared.picture(at: 0.33)[100, 100] == .lime)
    for time in [0.45, 0.6, 0.7] {
      let picture = try prepared.picture(at: time)
      let mark = picture.box { $0 == .red }
      #expect(picture[100, 100] == .blue)
      #expect(!mark.isEmpty && mark.maxX < 100 && mark.maxY < 100)
    }
  }

  @Test func framesAtRestEqualTheStills() throws {
    func scene(_ rest: String) -> String {
      """
      canvas: {width: 201, height: 160, background: "linear-gradient(red, blue)"}
      card:
        width: 120.5
        height: 99
        borderRadius: 12
        shadow: {y: 4, blur: 10}
        content: {text: Front, background: white}
        back: {text: Back, background: gold}
      \(rest)
      """
    }
    let flip = try scratch.prepared(scene("timeline: [flip]"))
    #expect(try flip.picture(at: 0) == scratch.prepared(scene("")).picture(at: 0))
    #expect(try flip.picture(at: 0.7) == scratch.prepared(scene("  face: back")).picture(at: 0))
    #expect(try flip.picture(at: 0) != flip.picture(at: 0.7))
  }

  @Test(arguments: [0.1, 0.25, 0.34, 0.5])
  func aWhiteCardHasNoDarkFringe(time: Double) throws {
    let picture = try scratch.prepared(
      """
      canvas: {width: 160, height: 200}
      card: {width: 120, height: 160, borderRadius: 24, background: white}
      timeline: [{flip: {shade: 0}}]
      """
    ).picture(at: time)
    let visible = picture.pixels.filter { $0 != 0 }.map(Color.init(premultiplied:))
    #expect(visible.contains { $0.alpha < 200 })
    #expect(visible.allSatisfy { $0.red == 255 && $0.green == 255 && $0.blue == 255 })
  }

  @Test func theFaceDarkensWithTheSineOfTheAngle() throws {
    let picture = try scratch.prepared("canvas: {width: 60, height: 60}\ncard: {background: white}\ntimeline: [flip]")
      .picture(at: 0.175)
    // 255 × (1 − 0.3 × sin 23.25°)
    #expect(picture[30, 30].isNear(Color(red: 225, green: 225, blue: 225)))
  }

  @Test(arguments: [0.29, 0.31, 0.33])
  func fineStripesAverageOutAtSteepAngles(time: Double) throws {
    try scratch.writeImage("stripes.png", width: 2, height: 1) { x, _ in x == 0 ? .black : .white }
    let picture = try scratch.prepared(
      """
      canvas: {width: 300, height: 60}
      card: {content: {image: stripes.png, fit: tile}}
      timeline: [{flip: {shade: 0}}]
      """
    ).picture(at: time)
    let box = picture.box()
    let greys = (box.x + 2..<box.maxX - 2).map { picture[$0, 30].red }
    #expect(greys.count > 20)
    #expect(greys.allSatisfy { near($0, 127.5, within: 10) })
  }

  @Test func aZoomFadeFadesTheCardAsOneGroup() throws {
    let picture = try scratch.prepared(
      """
      canvas: {width: 200, height: 200}
      card: {width: 160, height: 120, background: red, content: {background: blue}}
      timeline: [zoomFade]
      """
    ).picture(at: 0.35)
    #expect(picture[100, 100].isNear(Color(hex: 0x0000FF, opacity: 0.5)))
    #expect(picture.box { $0.alpha > 64 } == PixelRect(x: 60, y: 70, width: 80, height: 60))
  }

  @Test func aCardTurnsClockwiseAndStaysSharpWhenEnlarged() throws {
    let picture = try scratch.prepared(
      """
      canvas: {width: 200, height: 200}
      card: {width: 80, height: 40, background: blue, content: {children: [{width: 10, height: 10, background: red}]}}
      timeline: [{animate: {to: {rotate: 90, scale: 2, x: 10}}}]
      """
    ).picture(at: 9)
    #expect(picture.box { $0.alpha > 0 } == PixelRect(x: 70, y: 20, width: 80, height: 160))
    #expect(picture.box { $0 == .red } == PixelRect(x: 130, y: 20, width: 20, height: 20))
  }

  @Test func aShadowThatSweepsPastTheEyeIsDrawnOnlyInFrontOfIt() throws {
    let prepared = try scratch.prepared(
      """
      canvas: {width: 400, height: 200}
      card: {width: 160, height: 160, background: white, shadow: {spread: 400, color: black}}
      timeline: [{flip: {perspective: 81, pullBack: false}}]
      """)
    // The far edge is at −480 cos θ × 81 / (81 + 480 sin θ) = −132.1, and the near half runs off to the right.
    let box = try prepared.picture(at: 0.175).box()
    #expect(near(box.x, 67.9, within: 1) && box.maxX == 400)
  }
}
