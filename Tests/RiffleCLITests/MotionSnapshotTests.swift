import Riffle
import TestSupport
import Testing

/// Snapshots and vector stills of scenes whose views and variables move.
struct MotionSnapshotTests {
  private static let scene = """
    vars: {n: 0}
    canvas: {width: 100, height: 50, background: white}
    card:
      content:
        children:
          - {id: dot, width: 10, height: 10, background: red}
          - {width: "{{n}}", height: 10, background: blue}
    timeline:
      - together:
          duration: 1
          curve: linear
          steps: [{animate: {view: dot, to: {x: 40}}}, {animate: {var: n, to: 80}}, {animate: {to: {scaleY: 1}}}]
    """

  @Test(arguments: [
    ("x: 40", "x: 50", #"in frame 1, the x of view "dot" on card 0 is 5, not 4"#),
    ("to: 80", "to: 90", #"in frame 1, the variable "n" is 9, not 8"#),
    ("scaleY: 1", "scaleY: 2", "in frame 1, the scaleY of card 0 is 1.1, and was not animated"),
  ])
  func aChangeIsExplained(old: String, new: String, reason: String) throws {
    let scratch = try Scratch(["s.yaml": Self.scene])
    #expect(try scratch.riffle("snapshot", "record", "s.yaml", "--fps", "10").status == 0)
    #expect(try scratch.riffle("snapshot", "verify", "s.yaml").status == 0)
    try scratch.write(Self.scene.replacing(old, with: new), to: "s.yaml")
    let outcome = try scratch.riffle("snapshot", "verify", "s.yaml")
    #expect(outcome.status == 1 && outcome.output.contains(reason), "\(outcome.output)")
  }

  @Test func aPDFShowsTheMomentAsShapes() throws {
    let scratch = try Scratch(["s.yaml": Self.scene])
    try #require(try scratch.riffle("render", "s.yaml", "--at", "0.5", "-o", "out.pdf").status == 0)
    let script = "pdfimages -list out.pdf | tail -n +3; pdftoppm -r 96 -png -singlefile out.pdf out"
    #expect(try Subprocess.run(["sh", "-ec", script], in: scratch.folder).output == "")
    let page = try Bitmap(contentsOf: scratch.path("out.png"))
    #expect([page[5, 5], page[25, 5], page[38, 15], page[42, 15]] == [.white, .red, Color(hex: 0x0000FF), .white])
  }
}
