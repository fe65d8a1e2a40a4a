import Riffle
import Testing

/// The Swift examples of the pages on Tailwind and Satori, word for word.
struct WebStyleExampleTests {
  private let red = Color(hex: 0xFF0000)
  private let blue = Color(hex: 0x0000FF)

  @Test func classes() throws {
    let chip = try Text("New").tw("rounded-full bg-amber-300 px-4 py-1 text-xl font-bold")
    #expect(chip.layout.padding == Insets(top: 4, right: 16, bottom: 4, left: 16) && chip.textStyle.fontSize == 20)
    #expect(throws: RiffleError.self) { try chip.tw("grid") }
  }

  @Test func swiftHasSpellingsForElementsAndSVG() throws {
    let element = try View(element: #"{"type": "div", "props": {"tw": "h-2 bg-[red]"}}"#)
    let icon = try Image(svg: #"<svg width="8" height="8"><path d="M0 0h8v8H0" fill="currentColor"/></svg>"#)
    var card = Card()
    card.content = View(.box([element, icon.color(blue)]))
    let picture = try Renderer().image(of: Scene(size: Size(width: 8, height: 16), cards: [card]))
    #expect(picture[4, 4] == red && picture[4, 12] == blue)
    #expect(throws: RiffleError.self) { try Image(svg: "icon.svg") }
    #expect(throws: RiffleError.self) { try View(element: #"{"type": "blink"}"#) }
  }
}
