import Glibc
import Riffle
import RiffleCodecs
import TestSupport
import Testing

/// Cards that tilt, stretch or have an edge, and frames that are blurred.
struct DepthAndBlurTests {
  private let scratch: Scratch

  init() throws { scratch = try Scratch() }

  /// A card of 100 × 100 in the middle of 200 × 200, so the eye is 250 away.
  private func scene(_ step: String, card: String = "") throws -> PreparedScene {
    try scratch.prepared(
      """
      canvas: {width: 200, height: 200}
      card: {width: 100, height: 100, content: {background: red}, back: {background: blue}, \(card)}
      timeline: [\(step)]
      """)
  }

  @Test func aTiltIsSeenInTheFlipsPerspective() throws {
    // As in CSS, the left edge comes nearer under rotateY, and the bottom one under rotateX.
    let (across, depth) = (50 * cos(Double.pi / 3), 50 * sin(Double.pi / 3))
    let (nearer, farther) = (250 / (250 - depth), 250 / (250 + depth))
    let turned = try scene("{animate: {to: {rotateY: 60}}}").picture(at: 1).box()
    #expect(near(turned.x, 100 - across * nearer, within: 1) && near(turned.maxX, 100 + across * farther, within: 1))
    #expect(near(turned.height, 100 * nearer, within: 1.5))
    let tipped = try scene("{animate: {to: {rotateX: 60}}}").picture(at: 1).box()
    #expect(near(tipped.y, 100 - across * farther, within: 1) && near(tipped.maxY, 100 + across * nearer, within: 1))
    #expect(try scene("{animate: {to: {rotateY: 180}}}").picture(at: 1)[100, 100] == Color(hex: 0x0000FF))
  }

  @Test func aCardStretchesAlongItsOwnSides() throws {
    let box = try scene("{animate: {to: {scaleX: 1.5, scaleY: 0.5, rotate: 90}}}").picture(at: 1).box()
    #expect(box == PixelRect(x: 75, y: 25, width: 50, height: 150))
  }

  @Test func aThickCardShowsItsEdgeOnlyWhileItTurns() throws {
    let flip = "{flip: {duration: 1, curve: linear}}"
    let (thin, thick) = (try scene(flip), try scene(flip, card: "thickness: 12, edgeColor: lime"))
    // Pulled back, the near edge is as far from the eye as the card was.
    #expect(try thick.picture(at: 0.5).box { $0 == .lime } == PixelRect(x: 94, y: 50, width: 12, height: 100))
    #expect(try thin.picture(at: 0.5).coverage < 1)
    let turning = try thick.picture(at: 0.33)
    #expect(turning.box { $0 == .lime }.x > turning.box { $0.red > 100 }.maxX - 3)
    #expect((turning.box().x + 1..<turning.box().maxX - 1).allSatisfy { turning[$0, 100].alpha == 255 })
    for time in [0.0, 1] { #expect(try thick.picture(at: time) == thin.picture(at: time)) }
  }

  @Test func aBlurredFrameIsTheMeanOfHalfItsTime() throws {
    var options = EncodingOptions()
    options.motionBlur = 4
    // At 10 fps the card goes 8 pixels in half a frame, so the four moments are 2 pixels apart.
    let prepared = try scene("{animate: {to: {x: 32}, duration: 0.2, curve: linear}}")
    let frames = try FrameSequence(prepared, fps: 10, options: options)
    let blurred = try frames.frame(1, thread: 0)
    for (x, alpha) in [(65, 0.0), (66, 63.75), (68, 127.5), (70, 191.25), (72, 255), (171, 63.75), (172, 0)] {
      #expect(near(blurred[x, 100].alpha, alpha, within: 0.5), "at \(x)")
    }
    #expect(try frames.frame(2, thread: 0) == prepared.picture(at: 1))
  }

  @Test func aSeamlessLoopLeavesOutItsLastFrame() throws {
    var options = EncodingOptions()
    options.isSeamless = true
    let frames = try FrameSequence(scene("{animate: {to: {rotate: 360}, duration: 1}}"), fps: 10, options: options)
    #expect(frames.count == 10 && frames.time(of: 9) == 0.9)
    #expect(try FrameSequence(scene(""), fps: 10, options: options).count == 1)
  }
}
