import RiffleCore
import RiffleMotion
import RiffleScene
import RiffleViews
import Testing

struct CardBuilderTests {
  @Test func closuresFillTheCardsSlots() {
    let card = Card(width: 600, height: 840, borderRadius: 36, footerHeight: 200) {
      Image("otter.jpg")
    } footer: {
      Text("Otter")
      Text("4")
    } back: {
      View().background(.white)
    }
    .withOverlay(.right) { Text("LIKE") }

    var expected = Card(width: 600, height: 840)
    (expected.borderRadius, expected.footerHeight) = (36, 200)
    expected.content = View(.image(Image("otter.jpg")))
    expected.footer = View(.box([View(.text(Text("Otter"))), View(.text(Text("4")))]))
    expected.back = View().background(.white)
    expected.setOverlay(View(.text(Text("LIKE"))), forDirection: .right)
    #expect(card == expected)
  }

  @Test func slotsThatAreLeftOutStayEmpty() {
    let card = Card { Text("Hello") }
    #expect(card.content == Text("Hello").view)
    #expect(card.footer == nil && card.back == nil)
  }
}
