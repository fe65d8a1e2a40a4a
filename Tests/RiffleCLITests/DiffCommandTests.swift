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

  @Test(arguments: ["gif", "png", "webp"]) func animationsAreNotJudgedByTheirFirstFrame(format: String) throws {
    try draw(
      """
      for name in ['red', 'blue']:
          save(name + '.\(format)', save_all=True, append_images=[Image.new('RGBA', (100, 100), name)])
      save('still.\(format)', lossless=True); save('white.png')
      """)
    let outcome = try scratch.riffle("diff", "red.\(format)", "blue.\(format)")
    #expect(outcome.status == 2)
    #expect(outcome.errors.contains("this is an animation"))
    #expect(try scratch.riffle("diff", "still.\(format)", "white.png").status == 0)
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
      let outcome = try Subprocess.run(
        [Locations.riffle, "diff"] + use.split(separator: " ").map(String.init), in: scratch.folder)
      #expect(outcome.status == 2, "\(use)")
    }
    #expect(try scratch.bytes("a.png") == before)
  }
}
