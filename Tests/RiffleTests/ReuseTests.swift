import Riffle
import TestSupport
import Testing

/// What a renderer keeps between pictures must never show in them.
struct ReuseTests {
  @Test func aUsedRendererDrawsWhatAFreshOneDoes() throws {
    var random = SeededRandom(seed: 1)
    let used = Renderer()
    // One thing changes at a time, so that consecutive scenes share a start of every length.
    var choices = [Int](repeating: 0, count: 6)
    for _ in 0..<60 {
      choices[Int.random(in: 0..<6, using: &random)] = Int.random(in: 0..<3, using: &random)
      let colors = choices.map { [Color.red, .blue, Color(hex: 0x00FF00, opacity: 0.4)][$0] }
      var card = Card(width: 80 + Double(choices[0]), height: 60) {
        Text(["One", "Two words", ""][choices[1]]).background(colors[2]).borderRadius(5)
        Text("Same").rotate(Double(choices[3]) * 7).textShadow(blur: 3)
      }
      card.shadows = [Shadow(blur: 6, color: colors[4])]
      card.borderRadius = 9
      var scene = Scene(size: Size(width: 100, height: 80), cards: [card])
      scene.canvas = View().background(.linearGradient(colors: [colors[5], .white]))
      #expect(try used.image(of: scene) == Renderer().image(of: scene))
    }
  }
}
