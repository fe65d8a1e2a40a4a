import Riffle
import TestSupport
import Testing

/// Short scenes that ask for a great deal are refused before the work is done. Each is tried at a size that works too.
struct RobustnessCostTests {
  private static let whole = "position: absolute, left: 0, top: 0, right: 0, bottom: 0, background: red"

  /// What laying out a scene, with nothing painted, is refused for. It is empty if the scene is fine.
  private func refusal(of keys: String, side: Int = 1000, files: [String: [UInt8]] = [:]) throws -> String {
    var limits = Limits()
    (limits.canvasPixels, limits.imagePixels, limits.textLength, limits.views) = (1_000_000, 100, 3000, 500)
    let scratch = try Scratch(["s.yaml": "canvas: {width: \(side), height: \(side)}\n\(keys)"])
    for (name, bytes) in files { try scratch.write(bytes, to: name) }
    do {
      _ = try Renderer(limits: limits).check(Scene(contentsOf: scratch.path("s.yaml"), limits: limits))
      return ""
    } catch {
      return "\(error)"
    }
  }

  private func expectRefusal(
    _ words: String, between small: Int, and large: Int, side: Int = 1000, files: [String: [UInt8]] = [:],
    sourceLocation: SourceLocation = #_sourceLocation, of views: (Int) -> [String]
  ) throws {
    let refusals = try [small, large].map {
      try refusal(of: "card: {content: {children: [\(views($0).joined(separator: ", "))]}}", side: side, files: files)
    }
    #expect(refusals[0].isEmpty, sourceLocation: sourceLocation)
    #expect(refusals[1].contains(words), sourceLocation: sourceLocation)
  }

  private func repeated(_ text: String, _ count: Int) -> String { String(repeating: text, count: count) }

  @Test func overlappingViews() throws {
    try expectRefusal("the `limit-canvas-pixels` option", between: 50, and: 51) {
      Array(repeating: "{\(Self.whole)}", count: $0)
    }
  }

  @Test func nestedLayers() throws {
    try expectRefusal("would hold 4 million pixels", between: 3, and: 4) {
      [repeated("{\(Self.whole), opacity: 0.5, children: [", $0) + repeated("]}", $0)]
    }
  }

  @Test func wideBlursOnASmallCanvas() throws {
    try expectRefusal("would paint", between: 10, and: 2000, side: 9) { ["{height: 1, shadow: {blur: \($0)}}"] }
  }

  @Test func heapsOfLettersAndWideStrokes() throws {
    try expectRefusal("would paint", between: 3, and: 900) {
      ["{text: \(repeated("a", $0)), fontSize: 900, lineHeight: 0}"]
    }
    try expectRefusal("would paint", between: 9, and: 99_999, side: 9) { ["{text: a, textStroke: {width: \($0)}}"] }
  }

  @Test func textThatIsSlowToShape() throws {
    try expectRefusal("marks in a row", between: 256, and: 257) { ["{text: م\(repeated("\u{651}", $0))}"] }
    try expectRefusal("isolates", between: 200, and: 2001) {
      ["{text: \(repeated(repeated("\u{2067}", 100) + "a", $0 / 100) + repeated("\u{2067}", $0 % 100))}"]
    }
  }

  @Test func longTextInManyViews() throws {
    try expectRefusal("the `limit-text-length` option", between: 5, and: 6) {
      Array(repeating: "{text: \(repeated("a", 3000)), maxLines: 1}", count: $0)
    }
  }

  @Test func oneImageAtManySizes() throws {
    let files = ["a.png": try Bitmap(width: 10, height: 10).png()]
    try expectRefusal("the `limit-image-pixels` option", between: 3, and: 4, files: files) { count in
      (0..<40).map { "{image: a.png, width: \(1 + $0 % count), height: 9}" }
    }
  }

  @Test func svgThatMultiplies() throws {
    func view(_ body: String) -> [String] {
      ["{image: \"data:,<svg xmlns='http://www.w3.org/2000/svg'>\(body)</svg>\"}"]
    }
    func levels(_ count: Int, uses: Int) -> [String] {
      view((0..<count).map { "<g id='a\($0 + 1)'>\(repeated("<use href='#a\($0)'/>", uses))</g>" }.joined())
    }
    try expectRefusal("references multiply", between: 3, and: 9, side: 9) { levels($0, uses: 10) }
    try expectRefusal("nest over", between: 9, and: 99, side: 9) { levels($0, uses: 1) }
    try expectRefusal("octaves", between: 8, and: 1_000_000_000, side: 9) {
      view("<filter><feTurbulence numOctaves='\($0)'/></filter>")
    }
  }

  @Test(arguments: ["arrange: grid", "arrange: stack\nstack: {visible: 1000}"]) func viewsInManyCards(keys: String)
    throws
  {
    let scene = "\(keys)\ncard: {content: {children: [\(repeated("{}, ", 399))]}}\ncopies: "
    #expect(try refusal(of: scene + "12").isEmpty)
    #expect(try refusal(of: scene + "13").contains("cards on the canvas"))
  }

  @Test func aGridHoldsFewerCardsThanAStack() throws {
    #expect(try refusal(of: "arrange: grid\ngrid: {gap: 0}\ncopies: 501").contains("past the limit of 500 cards"))
    #expect(try refusal(of: "arrange: grid\ngrid: {gap: 0}\ncopies: 500").isEmpty)
    #expect(try refusal(of: "arrange: stack\ncopies: 501").isEmpty)
  }
}
