import Riffle
import Testing

/// The Swift example of docs/motion.md.
struct MotionExampleTests {
  @Test func aBarGrowsAndItsLabelRises() throws {
    let steps: [Step] = [
      .together([
        .animate(variable: "n", to: 200, duration: 2),
        .animate(view: "label", from: MotionValues(y: 20, opacity: 0)).delayed(by: 0.2),
      ])
    ]
    let scene = Scene(variables: ["n": 0], timeline: steps) { values in
      let n = values["n", default: 0].number
      let card = Card {
        View().frame(width: .points(n), height: 20).background(.black)
        Text("\(Int(n)) km").id("label")
      }
      return Scene(size: Size(width: 300, height: 80), cards: [card])
    }

    let prepared = try Renderer().prepare(scene, scale: 1)
    #expect(try prepared.picture(at: 0).coverage == 0)
    let picture = try prepared.picture(at: 1)
    #expect(picture[98, 10] == .black && picture[101, 10] == .transparent)
    #expect(try prepared.inspect(at: 2).cards[0].views.last?.text?.string == "200 km")
  }
}
