import Riffle
import TestSupport
import Testing

/// The manual's Swift examples, word for word.
struct ExampleTests {
  @Test func drawingACard() throws {
    let scratch = try Scratch()
    let folder = scratch.folder
    let card = Card(width: 300, height: 420, borderRadius: 24) {
      Column(gap: 8, justifyContent: .center, alignItems: .center) {
        Text("🦦").fontSize(96)
        Text("Otter").fontSize(40).fontWeight(700).id("title")
      }
      .background(.white)
    } back: {
      View().background(.linearGradient(colors: [Color(hex: 0x4F46E5), Color(hex: 0xEC4899)]))
    }
    let scene = Scene(size: Size(width: 375, height: 525), cards: [card], timeline: [.wait(0.5), .flip()])

    let renderer = Renderer()
    let png = try renderer.image(of: scene, scale: 2).png()
    try renderer.write(scene, to: "\(folder)/otter.gif")

    let still = try Bitmap(contentsOf: scratch.write(png, to: "otter.png"))
    #expect(still.width == 750 && still[375, 150] == .white && still[5, 5] == .transparent)
    #expect(try scratch.bytes("otter.gif").starts(with: "GIF89a".utf8))
  }

  @Test func sceneFiles() throws {
    let scratch = try Scratch([
      "scene.yaml": "canvas: {width: 90, height: 30}\ncard: {content: {id: t, text: '{{title}}'}}"
    ])
    let (folder, renderer) = (scratch.folder, Renderer())
    let preview = try Scene(contentsOf: "\(folder)/scene.yaml", values: ["title": "Hello"])
    for warning in try renderer.check(preview) { print(warning) }

    #expect(try renderer.prepare(preview, scale: 1).view("t")?.text?.string == "Hello")
  }

  @Test func builders() throws {
    let card = Card(width: 600, height: 840, borderRadius: 36, footerHeight: 200) {
      Image("otter.jpg")
    } footer: {
      Row(gap: 16, alignItems: .center) {
        Text("Otter, 4", maxLines: 1, minFontSize: 28).fontSize(48).fontWeight(700).id("title")
        Spacer()
        for _ in 0..<3 { Image("star.svg").frame(width: 32).flexShrink(0) }
      }
      .padding(40).color(.white).background(.linearGradient(colors: [.transparent, .black]))
    }
    .withOverlay(.right) { Text("LIKE").fontSize(80).padding(40) }

    #expect(card.footer?.children.count == 5 && card.overlay(forDirection: .right) != nil)
  }
}
