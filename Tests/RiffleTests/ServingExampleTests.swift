import Foundation
import Riffle
import TestSupport
import Testing

@MainActor final class Likes: @MainActor CardStackDelegate {
  var liked: [Int] = []

  func cardStack(_ cardStack: CardStack, didSwipeCardAt index: Int, with direction: SwipeDirection) {
    if direction == .right { liked.append(index) }
  }
}

/// The manual's examples for servers, word for word.
struct ServingExampleTests {
  @Test func servingAndFillingATemplate() async throws {
    let scratch = try Scratch([
      "greeting.yaml": "canvas: {width: 90, height: 30}\ncard: {content: {text: '{{name}}'}}\ntimeline: [zoomFade]"
    ])
    let folder = scratch.folder
    let renderer = Renderer()
    let template = try SceneTemplate(contentsOf: "\(folder)/greeting.yaml")

    func greeting(for name: String) async throws -> (body: [UInt8], contentType: String) {
      let gif = try await renderer.encode(template.scene(with: ["name": name]), as: .gif, options: .init(fps: 25))
      return (gif.bytes, gif.mediaType)
    }

    let response = try await greeting(for: "Ada")
    #expect(response.contentType == "image/gif" && response.body.starts(with: "GIF89a".utf8))

    struct Post: Encodable {
      var name: String
      var published: Date
    }
    let posts = [Post(name: "First", published: .now), Post(name: "Second", published: .now)]
    let blog = try template.filled(with: posts)

    for entry in try blog.scenes() { print(entry.name, try entry.scene().duration()) }
    let summary = try await renderer.write(blog, to: "\(folder)/previews", options: .init(format: .jpeg, quality: 80))

    #expect(try summary.failedCount == 0 && scratch.entries("previews") == ["0001.jpg", "0002.jpg"])
  }

  @Test func filesInMemory() async throws {
    let (renderer, upload) = (Renderer(), try Bitmap(width: 1, height: 1, fill: .transparent).png())
    @Sendable func download(_ url: String) async throws -> [UInt8] { try Bitmap(width: 1, height: 1, fill: .red).png() }
    var scene = Scene(size: Size(width: 200, height: 100), cards: [Card { Image("avatar.png") }])
    scene.canvas = Image("https://example.org/banner.png").view
    scene.resources["avatar.png"] = upload
    scene.resources.imageLoader = { url in try await download(url) }
    let preview = try await renderer.encode(scene, as: .png)

    #expect(try Bitmap(decoding: preview.bytes) == Bitmap(width: 200, height: 100, fill: .red))
  }

  @MainActor @Test func aDelegateOnTheMainActor() throws {
    final class Cards: CardStackDataSource {
      func numberOfCards(in cardStack: CardStack) -> Int { 3 }
      func cardStack(_ cardStack: CardStack, cardForIndexAt index: Int) -> Card { Card() }
    }
    let (cards, likes) = (Cards(), Likes())
    let stack = try CardStack(size: Size(width: 90, height: 90), dataSource: cards, delegate: likes)
    for direction in [SwipeDirection.left, .right, .right] { try stack.swipe(direction) }
    withExtendedLifetime(cards) { #expect(likes.liked == [1, 2]) }
  }
}
