import Glibc
import Riffle
import TestSupport
import Testing

/// MP4 and WebM, read back by ffmpeg.
struct VideoTests {
  private static let scene = """
    canvas: {width: 65, height: 49, background: "{{paper | #1DB954}}"}
    card: {width: 24, height: 24, background: "#E11D48", back: {background: blue}}
    timeline: [{flip: {duration: "{{seconds | 0.4}}"}}]
    """
  private let scratch: Scratch

  init() throws { scratch = try Scratch(["s.yaml": Self.scene]) }

  private func run(_ line: String) throws -> Subprocess.Outcome {
    let outcome = try scratch.run(line: line, environment: ["RIFFLE_QUEUE": scratch.path("q.sqlite")])
    try #require(outcome.status == 0, "\(line): \(outcome.errors)")
    return outcome
  }

  /// The first frame's pixel as RGBA.
  private func pixel(x: Int, y: Int, of file: String) throws -> [Int] {
    let decoder = file.hasSuffix("webm") ? "-c:v libvpx-vp9" : ""
    let convert = "-vf scale=flags=accurate_rnd+full_chroma_int -pix_fmt rgba"
    let bytes = try run("ffmpeg -v error \(decoder) -i \(file) -frames:v 1 \(convert) -f rawvideo -").bytes
    return bytes.dropFirst(4 * (y * 66 + x)).prefix(4).map(Int.init)
  }

  /// A program that takes ffmpeg's place, and the environment that finds it.
  private func standIn(_ script: String) throws -> [String: String] {
    chmod(try scratch.write("#!/bin/sh\n" + script, to: "bin/ffmpeg"), 0o755)
    return ["PATH": scratch.path("bin") + ":/usr/bin:/bin"]
  }

  @Test(arguments: [("mp4", "h264"), ("webm", "vp9")]) func aVideoIsPaddedTaggedAndTrue(format: String, codec: String)
    throws
  {
    #expect(try !run("riffle render s.yaml --fps 25 -o out.\(format)").errors.contains("note"))
    let entries =
      "stream=codec_name,width,height,color_space,color_transfer,color_primaries,r_frame_rate,nb_read_frames"
    let facts = try run("ffprobe -v error -count_frames -show_entries \(entries) -of csv=p=0 out.\(format)").output
    #expect(facts == "\(codec),66,50,bt709,bt709,bt709,25/1,11\n")
    for (x, y, color) in [(4, 4, [0x1D, 0xB9, 0x54]), (65, 49, [0x1D, 0xB9, 0x54]), (32, 24, [0xE1, 0x1D, 0x48])] {
      let shown = try pixel(x: x, y: y, of: "out.\(format)")
      #expect(zip(shown, color + [255]).allSatisfy { abs($0 - $1) <= 3 }, "\(shown)")
    }
    #expect(try scratch.entries() == ["out.\(format)", "s.yaml"])
  }

  @Test func anMP4HasItsIndexBeforeItsFramesEvenOnStandardOutput() throws {
    let bytes = try run("riffle render s.yaml --format mp4 -o -").bytes
    let places = try ["moov", "mdat"].map { try #require(bytes.firstRange(of: Array($0.utf8))).lowerBound }
    #expect(places[0] < places[1])
  }

  @Test func aWebMKeepsAlphaAndAnMP4SaysThatItCannot() throws {
    _ = try run("riffle render s.yaml --set paper=transparent -o out.webm")
    #expect(try pixel(x: 4, y: 4, of: "out.webm")[3] <= 1)
    #expect(try pixel(x: 32, y: 24, of: "out.webm")[3] >= 254)
    #expect(try run("riffle render s.yaml --set paper=transparent -o out.mp4").errors.contains("drawn on white"))
    #expect(try pixel(x: 4, y: 4, of: "out.mp4").allSatisfy { $0 >= 253 })
    #expect(try !run("riffle render s.yaml --set paper=transparent --matte black -o out.mp4").errors.contains("note"))
    #expect(try pixel(x: 4, y: 4, of: "out.mp4").prefix(3).allSatisfy { $0 <= 2 })
  }

  @Test(arguments: ["mp4", "webm"]) func qualityCostsBytes(format: String) throws {
    let sizes = try [10, 100].map {
      try run("riffle render s.yaml --format \(format) --quality \($0) -o -").bytes.count
    }
    #expect(sizes[0] < sizes[1])
  }

  @Test(arguments: ["mp4", "webm"]) func theQueueAndTheServerGiveTheSameFile(format: String) throws {
    let server = try Serving(in: scratch, arguments: ["--templates", "."])
    let expected = try run("riffle render s.yaml --format \(format) --seamless --motion-blur 2 -o -").bytes
    let query = "seamless=true&motion-blur=2"
    let answer = try server.curl("/v1/templates/s.\(format)?\(query)", "-o", "served", "-w", "%{content_type}")
    #expect(answer.output == "video/\(format)")
    #expect(try scratch.bytes("served") == expected)
    try server.curl("/v1/jobs?format=\(format)&\(query)", "--data-binary", "@s.yaml")
    try server.waitUntil { try server.curl("/v1/jobs/1").output.contains("\"state\": \"done\"") }
    #expect(try server.curl("/v1/jobs/1/files/scene.\(format)").bytes == expected)
  }

  @Test func withNoFFmpegTheErrorSaysHowToGetIt() throws {
    let outcome = try scratch.riffle("render", "s.yaml", "-o", "out.mp4", environment: ["PATH": scratch.folder])
    #expect(outcome.status != 0 && outcome.errors.contains("apt install ffmpeg"))
    #expect(try scratch.entries() == ["s.yaml"])
  }

  @Test(arguments: ["", "cat >/dev/null\n"]) func aFailedEncoderIsQuotedAndLeavesTheEarlierFile(reading: String) throws
  {
    try scratch.write("earlier", to: "out.mp4")
    let environment = try standIn(reading + "echo half; echo no such codec >&2; exit 3")
    let outcome = try scratch.riffle("render", "s.yaml", "-o", "out.mp4", environment: environment)
    #expect(outcome.status != 0 && outcome.errors.contains("exit status 3: no such codec"))
    #expect(try scratch.text("out.mp4") == "earlier")
    #expect(try scratch.entries() == ["bin", "out.mp4", "s.yaml"])
  }

  @Test func anInterruptionEndsAnEncoderThatIsStuck() throws {
    let environment = try standIn("echo $$ >bin/id; exec sleep 100")
    let command = [Locations.riffle, "render", "s.yaml", "--set", "seconds=4", "-o", "out.mp4"]
    let process = try Subprocess(command, in: scratch.folder, environment: environment)
    try process.waitUntil { (try? scratch.text("bin/id"))?.hasSuffix("\n") == true }
    let child = try #require(Int32(scratch.text("bin/id").trimmed))
    process.signal(SIGTERM)
    #expect(try process.wait(timeLimit: 60).status != 0)
    #expect(kill(child, 0) != 0)
    #expect(try scratch.entries() == ["bin", "s.yaml"])
  }
}
