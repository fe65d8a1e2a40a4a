import Riffle
import TestSupport
import Testing

struct TemplatingAPITests {
  @Test func swiftDrawsWhatASceneFileDoes() throws {
    let scratch = try Scratch([
      "s.yaml": """
      canvas: {width: 120, height: 160}
      symbols: {"{T}": <u>tap</u>}
      card: {content: {children: [{text: "**Go** {T}", rich: true}, {qr: {text: hello, correction: high}}]}}
      """
    ])
    var tap = Text.Span(.string("tap"))
    tap.isUnderlined = true
    let code = try Image(qr: "hello", correction: .high)
    let card = Card {
      Column {
        Text(rich: "**Go** {T}", symbols: ["{T}": [tap]])
        code
      }
    }
    let picture = try Renderer().image(of: Scene(size: Size(width: 120, height: 160), cards: [card]))
    #expect(try scratch.riffle("render", "s.yaml", "-o", "s.png").status == 0)
    let isSame = try Bitmap(contentsOf: scratch.path("s.png")).png() == picture.png()
    #expect(isSame && Set(picture.pixels).count > 10)
  }
}
