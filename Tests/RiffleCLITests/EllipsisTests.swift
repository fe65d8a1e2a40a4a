import TestSupport
import Testing

struct EllipsisTests {
  let scratch: Scratch

  init() throws {
    scratch = try Scratch()
    let long = "Draw three cards and gain two coins. At the end of this turn you lose"
    let scene = """
      canvas: {width: 300, height: 80}
      data: [{rules: \(long)}, {rules: Draw}, {rules: \(long) the game}, {rules: \(long) a coin}]
      card: {content: {id: t, text: "{{rules}}", fontSize: 24, minFontSize: 20, maxLines: 2}}
      """
    try scratch.write(scene, to: "s.yaml")
  }

  @Test func oneNoteListsTheRowsThatAreCut() throws {
    let outcome = try scratch.riffle("render", "s.yaml", "--strict", "-o", "out")
    #expect(outcome.status == 0 && outcome.errors.ranges(of: "note:").count == 1)
    #expect(outcome.errors.contains("note: row 1, view \"t\": some of the text does not fit"))
    #expect(outcome.errors.contains("the same in rows 3–4") && outcome.errors.contains("--no-ellipsis"))
  }

  @Test func noEllipsisFailsThoseRows() throws {
    let outcome = try scratch.riffle("render", "s.yaml", "--no-ellipsis", "-o", "out")
    #expect(try outcome.status != 0 && scratch.entries("out") == ["0002.png"])
    #expect(outcome.errors.contains("error: row 1, view \"t\": the text \"Draw three cards"))
    #expect(try scratch.riffle("check", "s.yaml", "--no-ellipsis").status != 0)
    #expect(try scratch.riffle("render", "s.yaml", "--no-ellipsis", "-o", "deck.pdf").status != 0)
  }
}
