import Riffle
import TestSupport
import Testing

struct ElementDrawingTests {
  private let red = Color(hex: 0xFF0000)
  private let blue = Color(hex: 0x0000FF)

  @Test func anInlineSVGTakesTheColourOfText() throws {
    let svg = #"{svg: '<svg viewBox="0 0 1 1"><rect width="1" height="1" fill="currentColor"/></svg>', height: 50"#
    let picture = try Scratch().picture(of: "{color: red, children: [\(svg)}, \(svg), tw: 'text-[blue]'}]}")
    // The view box keeps its shape, in the middle of the view.
    #expect([picture[50, 25], picture[50, 75], picture[20, 25]] == [red, blue, .transparent])
  }

  @Test func withNoViewBoxTheViewIsTheViewport() throws {
    let shapes = #"<rect width="50%" height="100%" fill="red"/><rect width="10" height="10" fill="blue"/>"#
    let picture = try Scratch().picture(of: #"{svg: '<svg width="100%" height="7">\#(shapes)</svg>'}"#)
    #expect([picture[9, 9], picture[10, 10], picture[49, 99], picture[50, 0]] == [blue, red, red, .transparent])
  }

  @Test func asInSatoriTextWrapsInABoxThatDoesNotShrinkAndAPictureKeepsItsRatio() throws {
    let scratch = try Scratch()
    try scratch.writeImage("a.png", width: 4, height: 2) { _, _ in red }
    let scene = try scratch.prepared(
      """
      width: 200
      type: div
      props:
        tw: h-full
        children:
          - {type: div, props: {id: box, children: {type: span, props: {children: \(String(repeating: "word ", count: 20))}}}}
          - {type: img, props: {id: picture, src: a.png, width: 40}}
      """)
    #expect(try scene.view("box")?.frame == Rect(x: 0, y: 0, width: 200, height: 630))
    #expect(try scene.view("picture")?.frame == Rect(x: 200, y: 0, width: 40, height: 20))
  }
}

/// Any outcome will do but a trap or an error that does not blame the input.
struct AwkwardClassTests {
  @Test(arguments: ["0", "999999999", "[-1]", "[1e308px]", "[1e-320]", "[999999px]", "[calc(1px/0)]", "1/999999999"])
  func everyKindOfNumberGivesAnErrorOrAPicture(number: String) throws {
    let roots = """
      p -m w aspect basis flex z order text leading tracking line-clamp tab border rounded outline outline-offset ring \
      opacity blur backdrop-blur brightness hue-rotate rotate scale skew translate bg-linear bg-conic from mask-b-to
      """
    var drawn = 0
    for root in roots.split(separator: " ") {
      do {
        var card = Card()
        card.content = View(.box([try Text("a").tw("bg-radial to-white \(root)-\(number)")]))
        _ = try Renderer(threads: 1).image(of: Scene(size: Size(width: 20, height: 20), cards: [card]))
        drawn += 1
      } catch let error as RiffleError {
        #expect(error.kind == .input, "\(root)-\(number): \(error)")
      }
    }
    // Seven of the roots take no bare number.
    #expect(number != "0" || drawn == 24)
  }
}
