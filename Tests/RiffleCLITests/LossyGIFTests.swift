import Riffle
import TestSupport
import Testing

/// GIFs that give something up for their size, measured with Pillow against the frames as they were drawn.
struct LossyGIFTests {
  private let scratch: Scratch

  init() throws {
    scratch = try Scratch([
      "s.yaml": """
      canvas: {width: 120, height: 100, background: "{{paper | linear-gradient(teal, navy)}}"}
      card:
        width: 70
        height: 80
        content: {background: "radial-gradient(gold, crimson)", text: Riffle and shuffle}
        back: {background: "linear-gradient(40deg, white, purple)"}
      timeline: [{flip: {duration: 1}}]
      """
    ])
  }

  private func render(_ flags: String) throws -> (bytes: Int, notes: String) {
    let outcome = try scratch.run(line: "riffle render s.yaml -o out.gif \(flags)")
    try #require(outcome.status == 0, "\(outcome.errors)")
    return (try scratch.bytes("out.gif").count, outcome.errors)
  }

  /// The worst frame's PSNR, and how many pixels in all are wrongly clear or opaque.
  private func measure(fps: Int, paper: String? = nil) throws -> (psnr: Double, wrongAlpha: Double) {
    try scratch.riffle("render", "s.yaml", "--fps", "\(fps)", "--set", "paper=\(paper ?? "")", "-o", "frames")
    let program = """
      import glob, numpy as np
      from PIL import Image, ImageSequence
      shown = []
      for frame in ImageSequence.Iterator(Image.open('out.gif')):
        shown += [np.array(frame.convert('RGBA'), float)] * round(frame.info['duration'] * \(fps) / 1000)
      drawn = [np.array(Image.open(name).convert('RGBA'), float) for name in sorted(glob.glob('frames/*.png'))]
      pairs = list(zip(shown, drawn, strict=True))
      worst = max(((a - b)[..., :3] ** 2 * (b[..., 3:] == 255)).mean() for a, b in pairs)
      print(10 * np.log10(255 ** 2 / worst), sum(((a[..., 3] > 0) != (b[..., 3] >= 128)).sum() for a, b in pairs))
      """
    let outcome = try Subprocess.run(["/usr/bin/python3", "-c", program], in: scratch.folder)
    let numbers = outcome.output.trimmed.split(separator: " ").compactMap { Double($0) }
    try #require(numbers.count == 2, "\(outcome.errors)")
    return (numbers[0], numbers[1])
  }

  @Test func moreLossIsSmallerAndErrorsDoNotAddUp() throws {
    var last = try render("--fps 20 --dither none").bytes
    for (lossiness, leastPSNR) in [(20, 35.0), (50, 30), (100, 25)] {
      let bytes = try render("--fps 20 --lossy \(lossiness)").bytes
      #expect(bytes < last)
      #expect(try measure(fps: 20).psnr > leastPSNR)
      last = bytes
    }
  }

  @Test func lossNeverChangesWhatIsClear() throws {
    _ = try render("--fps 20 --lossy 100 --set paper=transparent")
    #expect(try measure(fps: 20, paper: "transparent").wrongAlpha == 0)
  }

  @Test(arguments: ["--lossy 0", "--max-bytes 10MB"]) func noLossIsTheDefaultFile(flags: String) throws {
    _ = try render("--fps 20")
    let plain = try scratch.bytes("out.gif")
    #expect(try !render("--fps 20 \(flags)").notes.contains("note"))
    #expect(try scratch.bytes("out.gif") == plain)
  }

  @Test func threadsDoNotChangeTheFile() throws {
    let files = try [1, 5].map {
      _ = try render("--fps 25 --max-bytes 25KB --jobs \($0)")
      return try scratch.bytes("out.gif")
    }
    #expect(files[0] == files[1])
  }

  @Test func aBudgetTakesFramesBeforeColoursAndSaysSo() throws {
    let whole = try render("").bytes
    let (bytes, notes) = try render("--max-bytes \(whole / 5)")
    #expect((whole / 7...whole / 5).contains(bytes))
    #expect(notes.contains(" fps and a lossiness of ") && !notes.contains("colours"), "\(notes)")

    let least = try render("--fps 15 --lossy 100").bytes
    let tight = try render("--max-bytes \(least * 9 / 10)")
    #expect(tight.bytes <= least * 9 / 10)
    #expect(tight.notes.contains("15 fps, a lossiness of 100 and a quality of"), "\(tight.notes)")
  }
}
