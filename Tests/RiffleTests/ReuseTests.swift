import RiffleCodecs
import TestSupport
import Testing

@testable import Riffle
@testable import RiffleRaster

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

  /// Rows of a data file: the frame stays, and what is on the face comes, goes, moves and overlaps.
  @Test(arguments: 1...4)
  func aUsedRendererWritesTheFileThatAFreshOneDoes(seed: UInt64) throws {
    var random = SeededRandom(seed: seed)
    let (used, scratch) = (Renderer(threads: 1), try Scratch())
    var choices = [Int](repeating: 0, count: 5)
    for _ in 0..<40 {
      choices[Int.random(in: 0..<5, using: &random)] = Int.random(in: 0..<4, using: &random)
      var card = Card(width: 1500, height: 150) {
        Text(["Wide ẞ", "jq", "", "Two\nlines 🙂"][choices[0]]).fontSize(24)
        if choices[1] > 0 { Text("Middle").color(Color(hex: 0xFF0000, opacity: 0.3 * Double(choices[1]))) }
        Text("In the corner").frame(height: 60).background(Color(hex: 0x0000FF, opacity: 0.2))
        Text(String(repeating: "g", count: choices[2])).fontSize(40).textShadow(blur: Double(choices[3]))
      }
      card.background = choices[4] == 3 ? [] : [.color(Color(hex: 0xFFFFFF, opacity: 0.8))]
      (card.shadows, card.borderRadius) = ([Shadow(y: 3, blur: 6)], 40)
      card.border = Border(width: 3, color: Color(hex: 0x00FF00, opacity: 0.5))
      var scene = Scene(size: Size(width: 1520, height: 170), cards: [card])
      if seed % 2 == 0 { scene.canvas = View().background(.linearGradient(colors: [.red, .white])) }
      try used.write(scene, to: scratch.path("used.png"))
      let isSame = try scratch.bytes("used.png") == Renderer().image(of: scene).png()
      try #require(isSame, "\(choices)")
    }
  }

  @Test func gradientsGroupsAndEffectsThatComeBackAreAsFreshOnes() throws {
    var random = SeededRandom(seed: 7)
    let (used, scratch) = (Renderer(threads: 1), try Scratch())
    func any(_ choices: String...) -> String { choices[Int.random(in: choices.indices, using: &random)] }
    for _ in 0..<40 {
      let yaml = """
        canvas: {width: 140, height: 130, background: "\(any("#246", "#0000"))"}
        card:
          width: 120
          height: 110
          borderRadius: 9
          background: "\(any("white", "#fff8"))"
          content:
            padding: 4
            children:
              - {text: "\(any("a", "bb", ""))", height: 8}
              - {height: 30, borderRadius: 8, background: "linear-gradient(20deg, \(any("red", "#00f8")), lime)"}
              - {text: \(any("Tag", "Other")), width: 50, background: gold, transform: \(any("rotate(9deg)", "scale(1.4)"))}
              - {text: Soft, opacity: \(any("0.5", "0.8")), filter: "blur(\(any("0", "2"))px)"}
              - {height: 20, marginTop: -30, backdropFilter: "\(any("none", "invert(1)"))"}
        """
      let scene = try Scene(contentsOf: scratch.write(yaml, to: "scene.yaml"))
      let isSame = try used.image(of: scene) == Renderer().image(of: scene)
      try #require(isSame, "\(yaml)")
    }
  }

  @Test func onlyTheTextThatDiffersIsPaintedAgain() throws {
    let renderer = Renderer()
    let paintings = try ["1", "2", "3"].map { number in
      let card = Card(width: 400, height: 300) {
        Text("Above").frame(height: 100).background(.red)
        Text(number).fontSize(20).frame(height: 100)
        Text("Below")
      }
      return try renderer.prepare(Scene(size: Size(width: 400, height: 300), cards: [card]), scale: 1).painting(at: 0)
    }
    let changed = try #require(paintings[2].changes(since: paintings[1].generation))
    #expect(!changed.isEmpty && changed.intersection(PixelRect(y: 100, width: 20, height: 30)) == changed)
    #expect(paintings[2].changes(since: paintings[0].generation) == nil)
  }

  @Test func blurringOneLineOfAStraightEdgeGivesWhatBlurringAllDoes() {
    var random = SeededRandom(seed: 2)
    func number(_ range: ClosedRange<Int>) -> Int { Int.random(in: range, using: &random) }
    for _ in 0..<200 {
      let box = PixelRect(x: number(-40...40), y: number(-40...40), width: number(1...160), height: number(1...160))
      let shape = RoundedRect(box, corners: Corners(.points(Double(number(0...90)) / 3)), scale: 1)
      let blur = Double(number(0...60)) / 4
      var whole = Mask(frame: PixelRect(x: -20, y: -20, width: number(1...200), height: number(1...200)))
      whole.draw { $0.fill(shape) }
      var quick = whole
      whole.blur(blur)
      quick.blur(blur, alike: shape.straightRuns)
      let isSame = quick.coverage == whole.coverage
      #expect(isSame, "\(shape), blur \(blur), in \(whole.frame)")
    }
  }
}
