// The manual's example of snapshot tests, word for word.
import RiffleTesting
import Testing

@Test func badge() {
  assertSnapshot(of: Text("Ada").fontFamily("Noto Sans").fontSize(24), size: Size(width: 120, height: 40))
}

@Test func zoomFade() {
  let card = Card(width: 60, height: 80) { View().background(.red) }
  let scene = Scene(size: Size(width: 100, height: 100), cards: [card], timeline: [.zoomFade()])
  assertSnapshot(of: scene)  // every frame
  assertSnapshot(of: scene, at: 0.2, named: "fading")  // one moment
}
