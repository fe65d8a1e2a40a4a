import TestSupport
import Testing

struct SheetMapTests {
  @Test func onlyAMapThatRiffleWroteIsReplaced() throws {
    let own = #"{"fps": 30, "title": "my settings"}"#
    let scratch = try Scratch([
      "flip.yaml": "canvas: {width: 8, height: 8}\ncard: {}\ntimeline: [{flip: {duration: 0.1}}]", "card.json": own,
    ])
    let refused = try scratch.riffle("render", "flip.yaml", "--format", "sheet", "-o", "card.png")
    #expect(refused.status == 2 && refused.errors.contains("which is not a map"))
    #expect(try scratch.text("card.json") == own)

    try scratch.riffle("render", "flip.yaml", "--format", "sheet", "-o", "other.png")
    let first = try scratch.text("other.json")
    #expect(
      try scratch.riffle("render", "flip.yaml", "--format", "sheet", "--scale", "2", "-o", "other.png").status == 0)
    #expect(try scratch.text("other.json") != first)
  }
}
