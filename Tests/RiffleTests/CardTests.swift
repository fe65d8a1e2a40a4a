import Riffle
import TestSupport
import Testing

/// How a card's slots share it.
struct CardTests {
  let scratch: Scratch

  init() throws { scratch = try Scratch() }

  @Test(arguments: [
    ("background: black", 200.0), ("background: '#0008'", 300), ("background: 'linear-gradient(red, blue)'", 200),
    ("background: 'linear-gradient(transparent, blue)'", 300), ("padding: 1", 300),
    ("background: black, opaque: false", 300), ("opaque: true", 200), ("background: black, height: 40", 260),
  ])
  func contentStopsAtAnOpaqueFooterOnly(footer: String, height: Double) throws {
    let prepared = try scratch.prepared(
      "canvas: {width: 100, height: 300}\ncard: {content: {id: c}, footer: {id: f, \(footer)}}")
    #expect(try prepared.view("c")?.frame == Rect(x: 0, y: 0, width: 100, height: height))
    #expect(try prepared.view("f")?.frame.maxY == 300)
  }

  @Test func overlaysStartUnseenAndCoverTheCardLessTheFooter() throws {
    let prepared = try scratch.prepared(
      """
      canvas: {width: 400, height: 400}
      arrange: stack
      card: {width: 100, height: 200, content: {background: blue}, footer: {height: 50}, overlays: {right: {background: red}}}
      timeline: [{drag: {by: [50, 0], release: false}}]
      """)
    #expect(try prepared.picture(at: 0).box { $0 != .blue }.isEmpty)
    // Half of the swipe distance, which is a quarter of the canvas.
    let dragged = try prepared.picture(at: 0.4)
    #expect(dragged[250, 240].isNear(Color(red: 128, green: 0, blue: 127)))
    #expect(dragged[250, 260] == .blue)
  }

  @Test func cornersClipTheFacesButNotTheShadow() throws {
    let picture = try scratch.prepared(
      """
      canvas: {width: 100, height: 100}
      card: {width: 60, height: 60, borderRadius: 20, shadow: {x: -10, y: -10, color: blue}, content: {background: red}}
      """
    ).picture(at: 0)
    #expect(picture[22, 22] == .blue)
    #expect(picture[78, 78] == .transparent)
    #expect(picture[50, 79] == .red)
  }

  @Test func theBorderLiesOverTheContentWithNoneShowingOutsideIt() throws {
    let picture = try scratch.prepared(
      "canvas: {width: 60, height: 60}\ncard: {borderRadius: 20, border: {width: 4, color: blue}, content: {background: red}}"
    ).picture(at: 0)
    #expect(picture[30, 3] == .blue && picture[30, 4] == .red)
    #expect(picture.box { $0.alpha < 255 && $0.red > 0 }.isEmpty)
  }

  @Test func theCanvasesChildrenLieUnderTheCardAndItsTextStyleIsInherited() throws {
    let prepared = try scratch.prepared(
      """
      canvas: {width: 100, height: 100, fontSize: 21, children: [{height: 50, background: blue}]}
      card: {width: 40, height: 40, background: red, content: {id: t, text: a}}
      """)
    let picture = try prepared.picture(at: 0)
    #expect(picture[5, 5] == .blue && picture[65, 35] == .red)
    #expect(try prepared.view("t")?.text?.fontSize == 21)
  }

  @Test(arguments: [
    ("card: {width: 300, height: 300, content: {text: hello}}", "cut off"),
    ("card: {border: {width: 20}, content: {text: Hi}}", "cut off"),
    ("card: {content: {background: red}}\ntimeline: [flip]", "nothing on its back"),
    ("card: {content: {background: red}}\ntimeline: [tap]", "nothing on its back"),
    ("card: {content: {background: red}}\ntimeline: [{animate: {to: {rotateY: 120}}}]", "nothing on its back"),
  ])
  func whatWillNotBeSeenIsReported(scene: String, message: String) throws {
    #expect(
      try scratch.prepared("canvas: {width: 200, height: 100}\n" + scene).messages().first?.contains(message) == true)
  }

  @Test(arguments: [
    "arrange: stack\nstack: {visible: 1000}\ncopies: 1000\ncard: {background: red}",
    "card: {shadow: [\(Array(repeating: "{blur: 2000}", count: 32).joined(separator: ", "))]}",
  ])
  func aPictureThatWouldTakeMinutesIsRefused(scene: String) throws {
    let prepared = try scratch.prepared("canvas: {width: 4000, height: 4000}\n" + scene)
    let error = #expect(throws: RiffleError.self) { try prepared.picture(at: 0) }
    #expect(error?.description.contains("the `limit-canvas-pixels` option") == true)
  }
}
