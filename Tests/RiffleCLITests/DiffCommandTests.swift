import Riffle
import TestSupport
import Testing

/// The images come from Pillow, so that they are another tool's.
@Suite struct DiffCommandTests {
  private let scratch: Scratch

  init() throws { scratch = try Scratch() }

  /// Runs Python in which `save(name, colour, size, specks)` writes an image.
  private func draw(_ script: String) throws {
    let prelude = """
      import os
      from PIL import Image
      def save(name, color="white", size=(100, 100), specks=0, **options):
          image = Image.new("RGBA", size, color)
          for x in range(specks): image.putpixel((10 + 2 * x, 20), (0, 0, 0, 255))
          os.makedirs(os.path.dirname(name) or ".", exist_ok=True)
          image.save(name, **options)

      """
    let outcome = try Subprocess.run(["/usr/bin/python3", "-c", prelude + script], in: scratch.folder)
    try #require(outcome.status == 0, "\(outcome.errors)")
  }

  @Test func twoImages() throws {
    try draw("save('a.png'); save('b.png', specks=3); save('a.webp', lossless=True)")
    let outcome = try scratch.riffle("diff", "a.png", "b.png", "-o", "diff.png")
    #expect(outcome.status == 1)
    #expect(outcome.output == "changed: b.png: 3 pixels differ (0.03%), within 5 × 1 at (10, 20)\n")
    let diff = try Bitmap(contentsOf: scratch.path("diff.png"))
    #expect([diff[10, 20], diff[11, 20]] == [Color(hex: 0xFF0000), .white])
    #expect(try scratch.riffle("diff", "a.png", "b.png", "--json").output.contains("\"differing\": 3,"))
    #expect(try scratch.riffle("diff", "a.png", "a.webp").status == 0)
    #expect(try scratch.riffle("diff", "a.png", "b.png", "--max-ratio", "0.03%").status == 0)
    #expect(try scratch.riffle("diff", "a.png", "b.png", "--ignore", "0,0,13,21", "--max-pixels", "1").status == 0)
  }

  @Test func theStandardStreams() throws {
    try draw("save('a.png'); save('b.png', specks=3)")
    func diff(_ words: String...) throws -> Subprocess.Outcome {
      try Subprocess.run([Locations.riffle, "diff"] + words, in: scratch.folder, input: scratch.bytes("b.png"))
    }
    #expect(try diff("-", "b.png").status == 0)
    let streamed = try diff("a.png", "-", "-o", "-")
    #expect(streamed.status == 1 && streamed.errors.hasPrefix("changed: <stdin>: 3 pixels differ"))
    #expect(try diff("a.png", "b.png", "-o", "diff.png").status == 1)
    #expect(try streamed.bytes == scratch.bytes("diff.png"))
    #expect(try diff("a.png", "-", "--limit-image-bytes", "9").errors.contains("--limit-image-bytes"))
  }

  @Test func alphaAndSize() throws {
    try draw(
      """
      save('white.png'); save('tall.png', size=(100, 101))
      save('clear.png', (255, 255, 255, 0)); save('hidden.png', (9, 80, 0, 0))
      """)
    for (a, b) in [("white", "clear"), ("clear", "white"), ("white", "tall"), ("tall", "white")] {
      #expect(try scratch.riffle("diff", "\(a).png", "\(b).png").status == 1)
    }
    #expect(try scratch.riffle("diff", "clear.png", "hidden.png").status == 0)
  }

  @Test func twoFolders() throws {
    try draw(
      """
      for name in ['a/same.png', 'b/same.png', 'a/deep/x.png', 'a/gone.png', 'b/new.png', 'a/cut.png']: save(name)
      save('b/deep/x.png', specks=1); save('out/same.png')
      open('b/cut.png', 'wb').write(open('a/cut.png', 'rb').read()[:60]); open('b/notes.txt', 'w')
      """)
    let outcome = try scratch.riffle("diff", "a", "b", "-o", "out")
    #expect(outcome.status == 1)
    for line in ["error: cut.png: b/cut.png", "changed: deep/x.png", "orphaned: gone.png", "new: new.png"] {
      #expect(outcome.output.contains(line))
    }
    #expect(outcome.output.hasSuffix("5 images: 1 error, 1 changed, 1 new, 1 orphaned, 1 passed\n"))
    #expect(try Disk.files(under: scratch.path("out")) == ["deep/x.png"])
  }

  /// Defines `play(name, colours)`, which writes a square that moves, and takes each colour in turn, for 0.1 s.
  private static let play = """
    def play(name, colors, durations=100, loop=0):
        frames = [Image.new('RGBA', (40, 20), 'white') for _ in colors]
        for index, color in enumerate(colors): frames[index].paste(color, (5 * index, 5, 5 * index + 4, 9))
        frames[0].save(name, save_all=True, append_images=frames[1:], duration=durations, loop=loop, lossless=True)

    """

  @Test(arguments: ["gif", "png", "webp"]) func animationsAreComparedFrameByFrame(format: String) throws {
    try draw(
      Self.play + """
        colors = ['red', 'blue', 'red', 'blue']
        play('a.\(format)', colors); play('other.png', colors); play('b.\(format)', ['red', 'blue', 'lime', 'blue'])
        play('longer.\(format)', colors, [100, 100, 100, 300]); play('twice.\(format)', colors, loop=\(format == "gif" ? 1 : 2))
        play('late.\(format)', colors, [150, 50, 100, 100])
        save('still.\(format)', lossless=True); save('white.png')
        """)
    func diff(_ other: String, _ flags: String...) throws -> Subprocess.Outcome {
      try Subprocess.run([Locations.riffle, "diff", "a.\(format)", other] + flags, in: scratch.folder)
    }
    let changed = try diff("b.\(format)", "-o", "diff.png")
    #expect(changed.status == 1)
    #expect(changed.output.contains("1 of 4 frames changed; the first to differ is frame 2, at 0.2 s"))
    #expect(changed.output.contains("in frame 2, 16 pixels differ (2%), within 4 × 4 at (10, 5)"))
    #expect(try Bitmap(contentsOf: scratch.path("diff.png"))[11, 6] == .red)
    #expect(try diff("b.\(format)", "--max-pixels", "16").status == 0 && diff("other.png").status == 0)
    #expect(try diff("longer.\(format)").output.contains("the length changed from 0.4 s to 0.6 s"))
    #expect(try diff("twice.\(format)").output.contains("it plays 2 times, not for ever"))
    #expect(try diff("late.\(format)").output.contains("the first to differ is frame 0, at 0.1 s"))
    #expect(try diff("still.\(format)").status == 1)
    #expect(try scratch.riffle("diff", "still.\(format)", "white.png").status == 0)

    try scratch.write(Array(scratch.bytes("a.\(format)").dropLast(25)), to: "cut.\(format)")
    #expect(try diff("cut.\(format)").status == 2)
  }

  /// ImageMagick and FFmpeg work out the whole frames, and libwebp's own tool makes an animation of those.
  @Test(arguments: 0..<3) func framesAreLaidOnEachOtherAsInOtherDecoders(disposal: Int) throws {
    try draw(
      """
      import subprocess
      def run(line): subprocess.run(line, shell=True, check=True)
      frames = [Image.new('RGBA', (20, 20)) for _ in range(3)]
      for n, color in enumerate(['red', 'blue', 'lime']): frames[n].paste(color, (3 * n, 2 * n, 3 * n + 8, 2 * n + 8))
      frames[0].save('a.png', save_all=True, append_images=frames[1:], duration=100, disposal=\(disposal), blend=1)
      run('ffmpeg -f apng -i a.png png-%d.png')
      for n, frame in enumerate(frames): frame.save(f'part-{n}.png')
      mode = ['None', 'Background', 'Previous'][\(disposal)]
      run(f'convert -delay 10 -loop 0 -dispose {mode} part-?.png a.gif && convert a.gif -coalesce PNG32:gif-%d.png')
      for kind in ('png', 'gif'): run(f'img2webp -lossless -d 100 {kind}-?.png -o {kind}.webp')
      """)
    for kind in ["png", "gif"] {
      #expect(try scratch.riffle("diff", "a.\(kind)", "\(kind).webp").output.hasSuffix("the same\n"))
    }
  }

  @Test func newImagesMayBeAllowed() throws {
    try draw("save('one/a.png'); save('two/a.png'); save('two/new.png')")
    #expect(try scratch.riffle("diff", "one", "two").status == 1)
    let allowed = try scratch.riffle("diff", "one", "two", "--allow-new")
    #expect(allowed.status == 0 && allowed.output.contains("passed: new.png: only in \"two\""))
    #expect(try scratch.riffle("diff", "two", "one", "--allow-new").status == 1)
  }

  @Test func anUpdateTouchesOnlyTheImagesThatFail() throws {
    try draw(
      """
      for name, specks in (('changed', 5), ('close', 1), ('mended', 0), ('kept', 0)):
          save(f'one/{name}.png'); save(f'two/{name}.png', specks=specks)
      save('one/gone.png'); save('two/deep/new.png'); os.mkdir('empty'); save('a.gif', 'red')
      for name in ('one/notes.txt', 'two/log.txt', 'one/mended.png', 'two/kept.png'): open(name, 'w').write('text')
      """)
    let before = try ["one/close.png", "one/kept.png"].map(scratch.bytes)
    for other in ["empty", "one"] { #expect(try scratch.riffle("diff", "one", other, "--update").status == 2) }
    #expect(try scratch.riffle("diff", "one/close.png", "a.gif", "--update").status == 2)

    let outcome = try scratch.riffle("diff", "one", "two", "--update", "--max-pixels", "1")
    #expect(outcome.status == 1 && outcome.output.contains("1 error, 3 recorded, 1 removed, 1 passed"))
    let names = ["changed.png", "close.png", "deep/new.png", "kept.png", "mended.png", "notes.txt"]
    #expect(try Disk.files(under: scratch.path("one")) == names)
    #expect(try ["one/close.png", "one/kept.png"].map(scratch.bytes) == before)
    for name in ["changed.png", "deep/new.png", "mended.png"] {
      #expect(try scratch.bytes("one/\(name)") == scratch.bytes("two/\(name)"))
    }
    #expect(try scratch.riffle("diff", "one/close.png", "two/close.png", "--update").status == 0)
    #expect(try scratch.bytes("one/close.png") == scratch.bytes("two/close.png"))
  }

  /// By CommonMark, a code span ends only at a run of as many backticks as opened it.
  @Test func markdownKeepsNamesAsText() throws {
    try draw("save('one/a.png'); save('two/a.png'); save('one/`@x<b>.png'); save('two/`@x<b>.png', specks=1)")
    let outcome = try scratch.riffle("diff", "one", "two", "--markdown", "--report", "report")
    let expected = """
      ### Image differences: failed

      1 changed, 1 passed.

      **changed** `` `@x<b>.png ``

      ```text
      1 pixel differs (0.01%), at (10, 20)
      ```

      """
    #expect(try outcome.status == 1 && outcome.output == expected && scratch.text("report/report.md") == expected)
  }

  @Test func badInputIsRefusedAndNothingIsOverwritten() throws {
    try draw("save('a.png'); save('b.png', specks=1); save('one/a.png'); save('two/a.png'); os.mkdir('empty')")
    let before = try scratch.bytes("a.png")
    let uses = [
      "a.png lost.png", "a.png one", "empty empty", "a.png b.png -o ./a.png", "one two -o one", "one two -o .",
      "a.png b.png --threshold 10", "a.png b.png --ignore 1,2,3", "a.png b.png -o diff.jpg", "- -", "a.png -", "one -",
      "one two -o -", "a.png b.png -o - --json",
    ]
    for use in uses {
      let outcome = try scratch.run(line: "riffle diff \(use)")
      #expect(outcome.status == 2, "\(use)")
    }
    #expect(try scratch.bytes("a.png") == before)
  }
}
