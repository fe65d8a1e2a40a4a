import RiffleSystem
import RiffleTesting
import TestSupport
import Testing

/// A small card with a blue front and a red back, doing what `timeline` says.
func cardScene(_ timeline: [Step], front: Color = Color(hex: 0x2563EB), back: Color = Color(hex: 0xDC2626)) -> Scene {
  var card = Card(width: 24, height: 32)
  card.content = View().background(front)
  card.back = View().background(back)
  return Scene(size: Size(width: 48, height: 48), cards: [card], timeline: timeline)
}

@Suite struct AssertionTests {
  private let scratch: Scratch
  private let white = Bitmap(width: 8, height: 8, fill: .white)
  private let size = Size(width: 120, height: 60)

  init() throws { scratch = try Scratch() }

  private func check(
    _ subject: some Snapshottable, size: Size? = nil, _ mode: RecordMode = .never, tolerance: Tolerance = .exact
  ) -> SnapshotResult {
    verifySnapshot(of: subject, size: size, tolerance: tolerance, record: mode, in: scratch.folder, test: "shot()")
  }

  @Test func withNoBaselineItFailsEveryTimeAndWritesNothing() throws {
    #expect([check(white).status, check(white).status] == [.new, .new])
    #expect(try scratch.entries().isEmpty)
  }

  @Test func recordModes() throws {
    let (spotted, lenient) = (white.painting([(2, 3)]), Tolerance(maxPixels: 1))
    #expect(check(white, .missing).status == .recorded)
    #expect(check(white, .all).status == .passed)
    #expect(check(spotted, .missing).status == .changed)
    #expect(check(spotted, .failed, tolerance: lenient).status == .passed)
    #expect(check(spotted).differingPixels == 1)
    #expect(check(spotted, .all, tolerance: lenient).status == .recorded)
    #expect(check(white, .failed).status == .recorded)
    #expect(try Bitmap(contentsOf: scratch.path("shot.snapshot/image.png")) == white)
    #expect(try scratch.entries() == ["shot.snapshot"])
  }

  @Test func askingForEveryKeyFrameLeavesABaselineThatCanBeRead() {
    let statuses = [RecordMode.missing, .never].map {
      verifySnapshot(of: cardScene([.flip()]), fps: 5, keyFrames: .max, record: $0, in: scratch.folder).status
    }
    #expect(statuses == [.recorded, .passed])
  }

  @Test func aSceneWhoseFontIsInMemoryCanBeRecorded() throws {
    var scene = Scene(size: size)
    scene.resources["Brand.otf"] = try Disk.read("/usr/share/fonts/opentype/inter/Inter-Regular.otf")
    scene.fonts = ["Brand.otf"]
    scene.canvas = Text("Ada").fontFamily("Inter").view
    #expect([check(scene, .missing).status, check(scene).status] == [.recorded, .passed])
    #expect(try scratch.text("shot.snapshot/baseline.json").contains("Brand.otf"))
  }

  @Test func everyLevelOfTransparencySurvivesRecording() {
    let pixels = (0..<65_536).map {
      Color(red: UInt8($0 & 255), green: 7, blue: 255, alpha: UInt8($0 >> 8)).premultiplied
    }
    let bitmap = Bitmap(width: 256, height: 256, pixels: pixels)
    #expect([check(bitmap, .all).status, check(bitmap).status] == [.recorded, .passed])
  }

  @Test func aFailureNamesTheViewThatMovedAndTheTextThatChanged() {
    func label(_ name: String, top: Double) -> View {
      Column {
        Text(name).id("name")
        Column { View().frame(width: 9, height: 9).background(.black).id("dot") }.margin(top: top).id("badge")
      }.fontSize(10).lineHeight(2)
    }
    #expect(check(label("Ada", top: 0), size: size, .all).status == .recorded)
    #expect(
      check(label("Grace", top: 4), size: size).reasons == [
        #"view "name" changed its text from "Ada" to "Grace""#, #"view "badge" moved from (0, 20) to (0, 24)"#,
        #"view "badge": its margin is {bottom: 0, left: 0, right: 0, top: 4}, not the default"#,
      ])
  }

  @Test func aFailureNamesTheStepThatChanged() {
    #expect(check(cardScene([.flip(duration: 0.1), .wait(0.1)]), .all).status == .recorded)
    func reasons(_ timeline: [Step]) -> [String] { check(cardScene(timeline)).reasons.filter { $0.contains("step") } }
    #expect(
      reasons([.flip(from: .left, duration: 0.1), .wait(0.1)]) == ["step 1: the flip is from the left, not the right"])
    #expect(
      reasons([.flip(duration: 0.1, curve: .linear), .wait(0.1)]) == [
        "step 1: the flip's curve is linear, not the default"
      ])
    #expect(
      reasons([.zoomFade(duration: 0.1), .flip(duration: 0.1)]) == [
        "step 1: the zoomFade is new", "the wait that was step 2 is gone",
      ])
  }

  @Test func aFailureNamesTheStyleThatChanged() {
    func card(_ color: Color, radius: Corners, angle: Double) -> Card {
      var card = Card(width: 40, height: 40) { View().background(color).rotate(angle).id("face") }
      card.borderRadius = radius
      return card
    }
    #expect(check(card(.red, radius: 4, angle: 0), .all).status == .recorded)
    #expect(
      check(card(.blue, radius: 8, angle: 5)).reasons == [
        "the card: its borderRadius is 8, not 4", #"view "face": its background is #0000ff, not #ff0000"#,
        #"view "face": its rotate is 5, not the default"#,
      ])
  }

  @Test func strictMakesAFailureOfAWarningAndRecordsNothing() throws {
    let text = Text("Ada").fontFamily("Nonesuch")
    let strict = verifySnapshot(of: text, size: size, strict: true, record: .all, in: scratch.folder)
    #expect(try strict.status == .error && strict.summary.contains("Nonesuch") && scratch.entries().isEmpty)
    let lenient = verifySnapshot(of: text, size: size, record: .all, in: scratch.folder)
    #expect(lenient.status == .recorded && lenient.warnings.count == 1)
    withKnownIssue { assertSnapshot(of: text, size: size, strict: true, in: scratch.folder) }
    assertSnapshot(of: text, size: size, in: scratch.folder)
  }

  @Test func aProgramComparesBitmapsAndFiles() throws {
    let spotted = white.painting([(2, 3)])
    let comparison = try ImageComparison(expected: white, actual: spotted)
    #expect(!comparison.isMatch && comparison.bounds == Rect(x: 2, y: 3, width: 1, height: 1))
    #expect(comparison.differingPixels == 1 && comparison.diffImage()?[2, 3] == .red)
    #expect(try ImageComparison(expected: white, actual: spotted, tolerance: Tolerance(maxPixels: 1)).isMatch)
    #expect(try ImageDiff().compare(expected: white.png(), actual: spotted.png()).differingPixels == 1)
    let files = try [scratch.write(white.png(), to: "a.png"), scratch.write(spotted.png(), to: "b.png")]
    #expect(try ImageDiff().run(files[0], files[1]).failures.map(\.status) == [.changed])
  }

  @Test func anAnimationKeepsFourPicturesAndChecksEveryFrame() throws {
    #expect(check(cardScene([.flip(duration: 0.6)]), .all).status == .recorded)
    let pictures = ["frame-0000.png", "frame-0010.png", "frame-0020.png", "frame-0030.png"]
    #expect(try scratch.entries("shot.snapshot") == ["baseline.json"] + pictures)
    #expect(check(cardScene([.flip(duration: 0.6)])).status == .passed)

    let result = check(cardScene([.flip(duration: 0.6, curve: .linear)]))
    #expect(result.firstDifferingFrame?.index == 1)
    #expect(result.summary.hasSuffix("the first to differ is frame 1, at 0.02 s"))
    #expect(result.reasons.contains { $0.hasPrefix("in frame 1, card 0: ") && $0.contains("its flip angle is") })
  }

  @Test func aToleranceCoversNoiseInAnAnimationButNotOtherMotion() {
    let (flip, tolerance) = (Step.flip(duration: 0.6), Tolerance(threshold: 0.1))
    #expect(check(cardScene([flip]), .all).status == .recorded)
    let tinted = cardScene([flip], front: Color(hex: 0x2563EF))
    #expect(check(tinted).status == .changed)
    #expect(check(tinted, tolerance: tolerance).status == .passed)
    #expect(
      check(cardScene([.flip(duration: 0.6, curve: .linear)]), tolerance: Tolerance(maxRatio: 1)).status == .changed)
  }

  @Test func aChangeBetweenKeyFramesIsCaught() {
    func thereAndBack(_ mode: RecordMode, back: Color) -> SnapshotResult {
      let flip = Step.flip(duration: 0.1, curve: .linear)
      return verifySnapshot(
        of: cardScene([flip, flip], back: back), keyFrames: 2, tolerance: Tolerance(threshold: 0.01), record: mode,
        in: scratch.folder)
    }
    #expect(thereAndBack(.all, back: .black).status == .recorded)
    // The back shows from 90° on, which is between frames 2 and 3.
    #expect(thereAndBack(.never, back: .white).firstDifferingFrame?.index == 3)
  }

  @Test func aFailureNamesTheEffectThatChanged() {
    #expect(check(cardScene([.flip(shade: 0, duration: 0.1)]), .all).status == .recorded)
    #expect(check(cardScene([.flip(shade: 1, duration: 0.1)])).reasons.contains { $0.contains("card 0: its shade is") })
  }

  @Test func aStackIsItsRecordingOrItsPresentLook() throws {
    final class Deck: CardStackDataSource {
      func numberOfCards(in cardStack: CardStack) -> Int { 2 }
      func cardStack(_ cardStack: CardStack, cardForIndexAt index: Int) -> Card {
        var card = Card()
        card.background = [.color(index == 0 ? .black : .white)]
        return card
      }
    }
    let deck = Deck()
    defer { extendLifetime(deck) }
    let stack = try CardStack(size: size, dataSource: deck)
    #expect(check(stack, .all).frameCount == 1)
    stack.startRecording()
    try stack.swipe(.left)
    #expect(check(stack, .all).frameCount > 10)
    #expect(check(stack).status == .passed)
  }

  @Test func aCardHasRoomForItsShadow() throws {
    var card = Card(width: 20, height: 30)
    card.background = [.color(.white)]
    card.shadows = [Shadow(y: 3, blur: 4, color: .black)]
    #expect(check(card, .all).status == .recorded)
    let picture = try Bitmap(contentsOf: scratch.path("shot.snapshot/image.png"))
    #expect(picture[picture.width / 2, picture.height - 1].alpha <= 1)
    #expect(picture[picture.width / 2, picture.height - 8].alpha > 50)
  }

  @Test func whatCannotBeDrawnSaysWhy() {
    #expect(check(View()).summary.hasPrefix("a view needs a size to be drawn at; pass one"))
    #expect(check(Card()).status == .error)
    #expect(check(white, size: size).status == .error)
    #expect(verifySnapshot(of: cardScene([]), at: .nan, record: .all, in: scratch.folder).status == .error)
    #expect(verifySnapshot(of: cardScene([.flip()]), fps: 0, record: .all, in: scratch.folder).status == .error)
  }

  @Test func namesComeFromTheTestAndStayInTheFolder() throws {
    _ = verifySnapshot(of: white, record: .all, in: scratch.folder)
    _ = verifySnapshot(of: white, named: "../dark mode", record: .all, in: scratch.folder, test: "theme(name:)")
    _ = verifySnapshot(of: cardScene([.flip()]), at: 0.25, record: .all, in: scratch.folder, test: "flip()")
    let names = ["flip.at-0.25", "namesComeFromTheTestAndStayInTheFolder", "theme.-dark-mode"]
    #expect(try scratch.entries() == names.map { $0 + ".snapshot" })
  }

  @Test func anAssertionRecordsAnIssueAtItsOwnLine() {
    withKnownIssue {
      assertSnapshot(of: white, record: .missing, in: scratch.folder)
    } matching: {
      $0.sourceLocation?.line == #line - 2 && "\($0.comments)".contains("Take out `record:`")
    }
    assertSnapshot(of: white, record: .never, in: scratch.folder)
    withKnownIssue {
      assertSnapshot(of: white.painting([(0, 0)]), record: .never, in: scratch.folder)
    } matching: {
      "\($0.comments)".contains("has the same name")
    }
  }

  @Test func aFailedAssertionLeavesItsPictures() throws {
    _ = verifySnapshot(of: white, record: .all, in: scratch.folder, test: "speck()")
    let folder = (Environment["RIFFLE_FAILURES"] ?? ".build/snapshot-failures") + "/AssertionTests"
    defer { try? Disk.remove(folder) }
    withKnownIssue { assertSnapshot(of: white.painting([(2, 3)]), record: .never, in: scratch.folder, test: "speck()") }
    #expect(try Bitmap(contentsOf: "\(folder)/speck/speck.expected.png") == white)
    #expect(try Bitmap(contentsOf: "\(folder)/speck/speck.diff.png")[2, 3] == Color(hex: 0xFF0000))
    #expect(Disk.exists("\(folder)/speck/index.html"))
  }
}
