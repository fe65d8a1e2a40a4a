import FoundationEssentials
import Riffle
import TestSupport
import Testing

/// `riffle render`, run as a user runs it.
struct RenderTests {
  struct Manifest: Decodable {
    struct Frame: Decodable {
      var file: String
      var time: Double
    }
    var width, height: Int
    var fps, duration: Double
    var frames: [Frame]
  }

  static let flip = """
    canvas: {width: 120, height: 100, background: "linear-gradient(30deg, teal, white)"}
    card:
      width: 80
      height: 70
      borderRadius: 9
      shadow: {y: 3, blur: 8}
      content: {text: "Fi 漢 👍", background: white, textShadow: {blur: 2}}
      back: {background: "radial-gradient(red, blue)"}
    timeline: [flip]
    """
  static let rows = """
    canvas: {width: 40, height: 20}
    data: rows.csv
    card: {background: "{{color}}"}
    """
  let scratch: Scratch

  init() throws {
    scratch = try Scratch([
      "flip.yaml": Self.flip, "rows.yaml": Self.rows, "rows.csv": "color\nred\nlime\nblue\n",
      "still.yaml": "canvas: {width: 40, height: 20, background: '{{color | red}}'}\ncard: {}",
    ])
  }

  func picture(_ name: String) throws -> Bitmap { try Bitmap(contentsOf: scratch.path(name)) }

  func frames(_ folder: String) throws -> [Bitmap] {
    try scratch.entries(folder).filter { $0.hasSuffix(".png") }.map { try picture("\(folder)/\($0)") }
  }

  @Test func defaultPlacesAndFormats() throws {
    #expect(try scratch.riffle("render", "still.yaml").output == "Output/still.png\n")
    #expect(try scratch.riffle("render", "rows.yaml").output == "Output/rows\n")
    #expect(try scratch.riffle("render", "flip.yaml").output == "Output/flip\n")
    #expect(try scratch.entries("Output/rows") == ["0001.png", "0002.png", "0003.png"])
    #expect(try picture("Output/rows/0003.png")[1, 1] == Color(hex: 0x0000FF))
    #expect(try frames("Output/flip").count == 36)
  }

  @Test func theDefaultPlaceIsNamedAfterTheFileOrFolderThatWasGiven() throws {
    try scratch.write(scratch.text("still.yaml"), to: "shop/scene.yaml")
    for (scene, folder, name) in [("shop/scene.yaml", ".", "scene"), ("shop/", ".", "shop"), (".", "shop", "shop")] {
      let run = try Subprocess.run([Locations.riffle, "render", scene], in: scratch.path(folder))
      #expect(run.output == "Output/\(name).png\n", "\(scene)")
    }
  }

  @Test(arguments: [["--jobs", "1"], ["--jobs", "2"], ["--row", "1"]])
  func noRowReplacesThePictureOfALaterOne(flags: [String]) throws {
    let scene =
      "{canvas: {width: 4, height: 4}, data: [{n: b, p: a}, {n: c, p: b}], name: '{{n}}', card: {content: {image: 'photos/{{p}}.png'}}}"
    try scratch.write(scene, to: "chain.yaml")
    let (red, blue) = try (
      Bitmap(width: 2, height: 2, fill: .red).png(), Bitmap(width: 2, height: 2, fill: .blue).png()
    )
    try scratch.write(red, to: "photos/a.png")
    try scratch.write(blue, to: "photos/b.png")
    let run = try Subprocess.run(
      [Locations.riffle, "render", "chain.yaml", "-o", "photos"] + flags, in: scratch.folder)
    #expect(run.status != 0 && run.errors.contains(#""photos/b.png" is one of the scene's own files"#))
    #expect(try scratch.bytes("photos/b.png") == blue)
  }

  @Test func theLastSetWinsHoweverItIsSpelt() throws {
    try scratch.write("canvas: {width: 1, height: 1, background: '{{tint}}'}", to: "tint.yaml")
    for (first, last) in [("tint", "Tint"), ("Tint", "tint")] {
      try scratch.riffle("render", "tint.yaml", "--set", "\(first)=red", "--set", "\(last)=#00f", "-o", "tint.png")
      #expect(try Bitmap(contentsOf: scratch.path("tint.png"))[0, 0] == Color(hex: 0x0000FF))
    }
  }

  @Test func aURLOrAFileWhereAFolderIsNeededIsAUsageError() throws {
    try scratch.write("{canvas: {width: 4, height: 4}, copies: 2, card: {}}", to: "two.yaml")
    for (output, cause) in [("s3://bucket/x", "-o is a URL"), ("still.yaml", "is a file")] {
      let run = try scratch.riffle("render", "two.yaml", "-o", output)
      #expect(run.status == 2 && run.errors.contains(cause), "\(run.errors)")
    }
    #expect(!Disk.exists(scratch.path("s3:")))
  }

  @Test func checkNamesEveryMissingPictureOfEveryCardOnce() throws {
    let scene = """
      {canvas: {width: 90, height: 90}, arrange: stack, data: [{p: a}, {p: b}], copies: 2,
       card: {content: {children: [{image: "{{p}}1.png"}, {image: "{{p}}2.png"}]}, back: {image: "{{p}}3.png"}}}
      """
    try scratch.write(scene, to: "missing.yaml")
    let run = try scratch.riffle("check", "missing.yaml")
    for name in ["a1", "a2", "a3", "b1", "b2", "b3"] { #expect(run.errors.contains("\(name).png")) }
    #expect(run.errors.contains("6 errors"))
  }

  @Test func theManifestListsEachFrameAndItsTime() throws {
    try scratch.riffle("render", "flip.yaml", "--fps", "60", "--scale", "0.5", "-o", "out")
    let manifest = try JSONDecoder().decode(Manifest.self, from: Data(scratch.bytes("out/manifest.json")))
    #expect([manifest.width, manifest.height, manifest.frames.count] == [60, 50, 43])
    #expect(
      [manifest.fps, manifest.duration, manifest.frames[3].time, manifest.frames[42].time] == [60, 0.7, 0.05, 0.7])
    #expect(try manifest.frames.map(\.file) + ["manifest.json"] == scratch.entries("out"))
    #expect(manifest.frames[0].file == "frame-0000.png")
  }

  @Test func pixelsDependOnNeitherThreadsNorCPUNorEnvironment() throws {
    try scratch.write(
      "<fontconfig><match><edit name='family' binding='strong'><string>Noto Serif</string></edit></match></fontconfig>",
      to: "fonts.conf")
    let elsewhere = [
      "RIFFLE_BASELINE_CPU": "1", "LANG": "ja_JP.UTF-8", "LANGUAGE": "ko", "PANGO_LANGUAGE": "ja", "TZ": "Asia/Tokyo",
      "FONTCONFIG_FILE": scratch.path("fonts.conf"), "FREETYPE_PROPERTIES": "cff:no-stem-darkening=0",
    ]
    try scratch.riffle("render", "flip.yaml", "--fps", "20", "-o", "one", "--jobs", "1")
    try scratch.riffle("render", "flip.yaml", "--fps", "20", "-o", "eight", "--jobs", "8", environment: elsewhere)
    try scratch.riffle("render", "flip.yaml", "--at", "0.25", "-o", "alone.png")
    let one = try frames("one")
    try #require(one.count == 15)
    #expect(try frames("eight") == one)
    #expect(try picture("alone.png") == one[5] && one[5] != one[4])
  }

  @Test(arguments: [false, true])
  func renderingAgainLeavesNoStaleFrameAndNoOtherFileIsTouched(withOwnFiles: Bool) throws {
    try scratch.riffle("render", "flip.yaml", "--fps", "10", "-o", "out")
    let own = withOwnFiles ? ["frame-0500.png", "notes.txt"] : []
    for name in own { try scratch.write("mine", to: "out/\(name)") }
    #expect(try scratch.riffle("render", "flip.yaml", "--fps", "2", "-o", "out").status == 0)
    #expect(
      try scratch.entries("out")
        == (["frame-0000.png", "frame-0001.png", "frame-0002.png", "manifest.json"] + own).sorted())
    #expect(try own.allSatisfy { try scratch.text("out/\($0)") == "mine" })
    #expect(try !scratch.entries().contains { $0.hasPrefix(".") })
  }

  @Test func anotherProgramsManifestIsNotReplaced() throws {
    try scratch.write(#"{"name": "my app"}"#, to: "site/manifest.json")
    let outcome = try scratch.riffle("render", "flip.yaml", "--fps", "2", "-o", "site")
    #expect(outcome.status == 2 && outcome.errors.contains("is in the way"))
    #expect(try scratch.entries("site") == ["manifest.json"] && scratch.text("site/manifest.json").contains("my app"))
  }

  @Test func aRunThatFailsHalfWayLeavesTheEarlierOutput() throws {
    try scratch.riffle("render", "flip.yaml", "--fps", "10", "-o", "out")
    let before = try frames("out")
    // The back is decoded only once the flip reaches it.
    try scratch.write(Array(scratch.bytes("out/frame-0000.png").prefix(400)), to: "cut.png")
    try scratch.write(
      "canvas: {width: 30, height: 30}\ncard: {back: {image: cut.png}}\ntimeline: [flip]", to: "bad.yaml")
    let outcome = try scratch.riffle("render", "bad.yaml", "-o", "out")
    #expect(outcome.status == 2 && outcome.errors.hasPrefix("bad.yaml:2:"))
    #expect(try frames("out") == before && scratch.entries("out").count == 9)
  }

  @Test func aBadImageCostsOnlyItsRow() throws {
    try scratch.riffle("render", "flip.yaml", "--at", "0", "-o", "good.png")
    try scratch.write(Array(scratch.bytes("good.png").prefix(400)), to: "cut.png")
    try scratch.write("canvas: {width: 8, height: 8}\ncard: {content: {image: '{{photo}}'}}", to: "photos.yaml")
    for bad in ["cut.png", "gone.png"] {
      try scratch.write(
        (["photo"] + (1...100).map { $0 == 42 ? bad : "good.png" }).joined(separator: "\n"), to: "photos.csv")
      let outcome = try scratch.riffle("render", "photos.yaml", "--data", "photos.csv", "-o", "out-\(bad)/")
      #expect(outcome.status == 1)
      #expect(outcome.errors.contains("row 42") && outcome.errors.contains(bad) && outcome.errors.contains("1 of 100"))
      #expect(try scratch.entries("out-\(bad)").count == 99 && !Disk.exists(scratch.path("out-\(bad)/0042.png")))
    }
  }

  @Test func namesFromDataStayInTheFolderAndApart() throws {
    try scratch.write(
      "canvas: {width: 4, height: 4}\ncard: {}\nname: '{{n}}'\ndata: [{n: ../up}, {n: /abs}, {n: a}, {n: A}, {n: a}]",
      to: "in/s.yaml")
    #expect(try scratch.riffle("render", "in/s.yaml", "-o", "in/out").status == 0)
    #expect(try scratch.entries("in") == ["out", "s.yaml"] && scratch.entries("in/out").count == 5)
  }

  @Test func oneRowOverridesAndTheStandardStreams() throws {
    try scratch.riffle("render", "rows.yaml", "--row", "2", "-o", "two.png")
    #expect(try picture("two.png")[0, 0] == Color(hex: 0x00FF00))
    let piped = try scratch.riffle("render", "-", "--set", "color=blue", "-o", "-", input: scratch.text("still.yaml"))
    try scratch.write(piped.bytes, to: "piped.png")
    #expect(try picture("piped.png")[0, 0] == Color(hex: 0x0000FF))
    try scratch.riffle("render", "rows.yaml", "--data", "-", "-o", "fed", input: "color\nwhite\nblack\n")
    #expect(try frames("fed").map { $0[0, 0] } == [.white, .black])
  }

  @Test func strictMakesAWarningFailItsOutput() throws {
    try scratch.write(
      "canvas: {width: 60, height: 20}\ncard: {content: {id: title, text: '{{t}}'}}\ndata: [{t: ok}, {t: far too many words}]",
      to: "s.yaml")
    let lenient = try scratch.riffle("render", "s.yaml", "-o", "lenient")
    #expect(lenient.status == 0 && lenient.errors.contains(#"s.yaml:2:17: warning: row 2, view "title": the text"#))
    let strict = try scratch.riffle("render", "s.yaml", "-o", "strict", "--strict", "--json")
    #expect(try strict.status == 1 && scratch.entries("strict") == ["0001.png"])
    #expect(strict.output.contains(#""failed": 1"#) && strict.output.contains(#""path": "strict/0001.png""#))
  }

  @Test(arguments: [
    (["still.yaml", "--scale", "500"], "--limit-canvas-side"),
    (["still.yaml", "--scale", "300"], "--limit-canvas-pixels"),
    (["flip.yaml", "--limit-frames", "35"], "35 frames"), (["still.yaml", "--scale", "nan"], "--scale cannot be"),
    (["flip.yaml", "--fps", "0"], "--fps cannot be \"0\""), (["flip.yaml", "--at", "-1"], "--at cannot be \"-1\""),
    (["rows.yaml", "--row", "4"], "no row 4"), (["rows.yaml", "-o", "-"], "--row"),
    (["flip.yaml", "-o", "a.mov"], ".mov"),
    (["still.yaml", "--scael", "2"], "did you mean --scale?"), (["none.yaml"], "none.yaml"), ([], "needs SCENE"),
    (["flip.yaml", "--format", "gif", "--at", "1"], "--at picks one moment"),
    (["still.yaml", "--set", "x"], "KEY=VALUE"), (["still.yaml", "-output=a.png"], "did you mean --output?"),
  ])
  func badUsageExitsWithTwoAndWritesNothing(arguments: [String], message: String) throws {
    let outcome = try Subprocess.run([Locations.riffle, "render"] + arguments, in: scratch.folder)
    #expect(outcome.status == 2 && outcome.errors.contains(message) && outcome.bytes.isEmpty)
    #expect(try scratch.entries().count == 4)
  }

  @Test(arguments: ["-oa.png", "-o=a.png", "--output=a.png"]) func aValueMayBeJoinedToItsOption(word: String) throws {
    #expect(try scratch.riffle("render", "still.yaml", word).output == "a.png\n")
  }

  @Test func aFullDiskExitsWithThree() throws {
    let outcome = try scratch.riffle("render", "still.yaml", "-o", "/dev/full")
    #expect(outcome.status == 3 && outcome.errors.contains("no space left"))
  }

  @Test func aSheetsMapNeverReplacesAScene() throws {
    let scene = #"{"canvas": {"width": 8, "height": 8}, "card": {}, "timeline": ["flip"]}"#
    try scratch.write(scene, to: "card.json")
    #expect(try scratch.riffle("render", "card.json", "--format", "sheet", "-o", "card.png").status == 2)
    #expect(try scratch.text("card.json") == scene)
  }

  @Test func aSheetsMapCostsOnlyTheRowThatWouldReplaceAFile() throws {
    try scratch.write("[1]", to: "out/0002.json")
    let outcome = try scratch.riffle("render", "rows.yaml", "--format", "sheet", "-o", "out")
    #expect(outcome.status == 1 && outcome.errors.contains("which is not a map"))
    #expect(try scratch.entries("out") == ["0001.json", "0001.png", "0002.json", "0003.json", "0003.png"])
    #expect(try scratch.text("out/0002.json") == "[1]")
  }

  @Test func aSheetOnStandardOutputIsNotHinderedByTheDisk() throws {
    try scratch.write("[1]", to: "Output/still.json")
    #expect(try scratch.riffle("render", "still.yaml", "--format", "sheet", "-o", "-").status == 0)
  }

  @Test func watchingDrawsAgainAfterEachSaveAndOutlivesAnError() throws {
    let watcher = try Subprocess([Locations.riffle, "render", "rows.yaml", "--watch", "-o", "out"], in: scratch.folder)
    func waitForRun(_ number: Int) {
      for _ in 0..<3000 where watcher.errors.ranges(of: "Watching").count < number { MonotonicClock.sleep(0.02) }
    }
    waitForRun(1)
    try scratch.write("colour\nwhite\n", to: "rows.csv")
    waitForRun(2)
    #expect(watcher.errors.contains("error:"))
    try scratch.write("color\nwhite\nwhite\n", to: "rows.csv")
    waitForRun(3)
    #expect(try picture("out/0001.png")[0, 0] == .white)
    watcher.signal(2)
    #expect(try watcher.wait().status == 0)
  }

  @Test func aScenesOwnFilesAreNeverReplaced() throws {
    try scratch.riffle("render", "still.yaml", "-o", "photos/a.png")
    try scratch.write(
      "canvas: {width: 9, height: 9}\nname: '{{n}}'\ndata: [{n: a}]\ncard: {content: {image: photos/a.png}}",
      to: "s.yaml")
    #expect(try scratch.riffle("render", "s.yaml", "-o", "./photos/").status == 2)
    #expect(try scratch.riffle("render", "s.yaml", "-o", "photos/a.png", "--format", "apng").status == 2)
    #expect(try picture("photos/a.png").width == 40)
    #expect(try scratch.riffle("render", "still.yaml", "-o", "still.yaml", "--format", "png").status == 2)
  }

  @Test func aPathWithNoExtensionIsAFolderForRowsHoweverFew() throws {
    #expect(try scratch.riffle("render", "rows.yaml", "--row", "2", "-o", "cards").output == "cards/0002.png\n")
  }
}
