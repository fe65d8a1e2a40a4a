import Riffle
import TestSupport
import Testing

/// Views that a timeline moves, held against where they should be and against scenes with no timeline.
struct ViewMotionTests {
  private let scratch: Scratch

  init() throws { scratch = try Scratch() }

  private func scene(_ steps: String, box: String = "", card: String = "", scale: Double = 1) throws -> PreparedScene {
    try scratch.prepared(
      """
      canvas: {width: 100, height: 100}
      card:
        {\(card) content: {children: [
          {id: box, position: absolute, left: 20, top: 30, width: 20, height: 10, background: red, \(box)}]}}
      timeline: [\(steps)]
      """, scale: scale)
  }

  private func step(_ options: String) -> String { "{animate: {view: box, duration: 1, curve: linear, \(options)}}" }

  @Test(arguments: [
    ("to: {x: 40, y: -20}", PixelRect(x: 40, y: 20, width: 20, height: 10)),
    ("from: {x: 40}", PixelRect(x: 40, y: 30, width: 20, height: 10)),
    ("to: {scale: 3}", PixelRect(x: 10, y: 25, width: 40, height: 20)),
    ("to: {rotate: 180}", PixelRect(x: 25, y: 25, width: 10, height: 20)),
    ("to: {rotate: 180, x: 20}", PixelRect(x: 35, y: 25, width: 10, height: 20)),
  ])
  func halfWay(options: String, box: PixelRect) throws {
    #expect(try scene(step(options)).picture(at: 0.5).box() == box)
    let doubled = PixelRect(x: 2 * box.x, y: 2 * box.y, width: 2 * box.width, height: 2 * box.height)
    #expect(try scene(step(options), scale: 2).picture(at: 0.5).box() == doubled)
  }

  @Test func aViewMovesByPartsOfAPixel() throws {
    let picture = try scene(step("to: {x: 1}")).picture(at: 0.25)
    #expect(near(picture[20, 35].alpha, 191, within: 2) && near(picture[40, 35].alpha, 64, within: 2))
  }

  @Test func aViewAtRestEqualsTheStill() throws {
    let box = "rotate: 20, opacity: 0.8, text: Hi, fontSize: 8"
    let moved = try scene(step("from: {x: 9.5, scale: 2, rotate: 0, opacity: 0}"), box: box)
    #expect(try moved.picture(at: 1) == scene("", box: box).picture(at: 0))
    #expect(try moved.picture(at: 0).coverage == 0)
  }

  @Test(arguments: [
    "transform: 'scale(2, 1)'", "filter: 'blur(2px) invert(1)'", "maskImage: 'linear-gradient(black, transparent)'",
    "mixBlendMode: difference", "backdropFilter: invert(1), opacity: 0.5", "clipPath: circle(4px)",
  ])
  func aMovedViewKeepsItsEffects(effect: String) throws {
    let card = "background: 'linear-gradient(to right, gold, teal)',"
    let moved = try scene(step("to: {x: 60}"), box: effect, card: card).picture(at: 0.5)
    let placed = try scene("", box: "marginLeft: 30, \(effect)", card: card).picture(at: 0)
    #expect(try placed != scene("", box: "marginLeft: 30", card: card).picture(at: 0))
    let differing = zip(moved.pixels, placed.pixels).filter {
      !Color(premultiplied: $0).isNear(Color(premultiplied: $1))
    }
    #expect(differing.count == 0)
  }

  @Test func aViewGrowsFromItsTransformOrigin() throws {
    let picture = try scene(step("to: {scale: 3}"), box: "transformOrigin: top left").picture(at: 0.5)
    #expect(picture.box() == PixelRect(x: 20, y: 30, width: 40, height: 20))
  }

  @Test func aViewThatIsHiddenAtRestCanFadeIn() throws {
    let prepared = try scene(step("to: {opacity: 1}"), box: "opacity: 0")
    #expect(try prepared.picture(at: 0).coverage == 0)
    #expect(try near(prepared.picture(at: 0.5)[25, 35].alpha, 128, within: 1))
  }

  @Test func aViewOfNoSizeIsNotDrawn() throws {
    #expect(try scene(step("from: {scale: 0}")).picture(at: 0).coverage == 0)
  }

  @Test func aViewIsClippedByItsCardAndTurnsWithIt() throws {
    let steps = step("to: {x: 30}") + ", {animate: {to: {rotate: 180}, duration: 1}}"
    let prepared = try scene(steps, card: "width: 60, height: 60,")
    #expect(try prepared.picture(at: 1).box() == PixelRect(x: 70, y: 50, width: 10, height: 10))
    #expect(try prepared.picture(at: 2).box() == PixelRect(x: 20, y: 40, width: 10, height: 10))
  }

  @Test func viewsThatShareAnIDAreStaggeredFromTheCanvasToTheLastCard() throws {
    let dot = "{id: dot, width: 4, height: 4, background: red}"
    let prepared = try scratch.prepared(
      """
      canvas: {width: 100, height: 60, children: [\(dot)]}
      arrange: grid
      data: [{}, {}]
      card: {content: {children: [\(dot), {id: dot, display: none}, \(dot)]}}
      timeline:
        - animate: {view: dot, to: {x: 10, y: {spread: [0, 40]}}, stagger: 0.25, duration: 1, curve: linear}
      """)
    func offsets(at time: Double) throws -> [Point] {
      let inspection = try prepared.inspect(at: time)
      let cards = inspection.cards.sorted { $0.pose.index < $1.pose.index }
      return (inspection.canvasViews + cards.flatMap(\.views)).compactMap { $0.motion?.offset }
    }
    #expect(prepared.duration == 2)
    #expect(try offsets(at: 1).map(\.x) == [10, 7.5, 5, 2.5, 0])
    #expect(try offsets(at: 2).map(\.y) == [0, 10, 20, 30, 40])
  }

  @Test func aCardPicksItsOwnViews() throws {
    let prepared = try scratch.prepared(
      """
      canvas: {width: 100, height: 50}
      arrange: grid
      grid: {columns: 2, gap: 0}
      data: [{}, {}]
      card: {content: {id: all, background: red}}
      timeline: [{animate: {card: 1, view: all, to: {opacity: 0}}}]
      """)
    #expect(try prepared.picture(at: 1).box() == PixelRect(width: 50, height: 50))
  }

  @Test func aViewOnALeavingCardMovesWithNoWarning() throws {
    let prepared = try scene("{together: [{swipe: left}, \(step("to: {y: 10}"))]}")
    #expect(prepared.warnings.allSatisfy { $0.severity == .note })
    #expect(try prepared.inspect(at: 0.5).cards[0].views.last?.motion?.offset.y == 5)
  }

  @Test func aMisspeltIDIsAWarningWithAGuess() throws {
    let warnings = try scene("{animate: {view: bax, to: {x: 1}}}").warnings
    #expect(warnings.count == 1 && warnings[0].remedy?.contains("\"box\"") == true && warnings[0].location?.line == 5)
  }

  @Test func inspectReportsTheMotionBesideTheLayout() throws {
    let json = try scene(step("to: {x: 40, opacity: 0, scale: 2}")).inspect(at: 0.5).json(frames: 1).compact
    #expect(
      json.contains(#""frame": [20, 30, 20, 10], "offset": [20, 0], "scale": 1.5, "rotation": 0, "opacity": 0.5"#))
  }
}
