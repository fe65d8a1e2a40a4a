import Riffle
import TestSupport
import Testing

/// What version 1 of each format stored. The fixtures never change: a later Riffle must open them as they are.
struct StoredFormatTests {
  let scratch: Scratch

  init() throws { scratch = try Scratch() }

  func fixture(_ name: String) throws -> String {
    String(decoding: try Disk.read(Locations.fixture("version-1/\(name)")), as: UTF8.self)
  }

  /// The queue has one job that is done and two that wait, with their scene, rows and image inside it.
  @Test func aQueueKeepsItsHistoryAndFinishesItsJobs() throws {
    let dump = try fixture("queue.sql").replacing("@FOLDER@", with: scratch.folder)
    let load = "import sqlite3, sys; sqlite3.connect('old.sqlite').executescript(sys.stdin.read())"
    try #require(
      try Subprocess.run(["/usr/bin/python3", "-c", load], in: scratch.folder, input: Array(dump.utf8)).status == 0)

    #expect(try scratch.riffle("queue", "show", "1", "--queue", "old.sqlite").output.contains("done.png"))
    #expect(try scratch.riffle("work", "--drain", "--queue", "old.sqlite").status == 0)
    let still = try Bitmap(contentsOf: scratch.path("stills/blue.png"))
    #expect(still.width == 16 && still[0, 0] == .blue && still[8, 6] == Color(hex: 0x00FF00))
    let gif = try Subprocess.run(["gifsicle", "--info", scratch.path("flip.gif")]).output
    #expect(gif.contains("logical screen 8x6") && gif.contains("loop count 1"))
  }

  @Test func aFrameManifestStillTellsWhichFramesAreStale() throws {
    try scratch.write(fixture("manifest.json"), to: "out/manifest.json")
    for frame in 0...3 { try scratch.write("old", to: "out/frame-000\(frame).png") }
    try scratch.riffle("render", "-", "--format", "frames", "-o", "out", input: "canvas: {width: 2, height: 2}")
    #expect(try scratch.entries("out") == ["frame-0000.png", "manifest.json"])
  }
}
