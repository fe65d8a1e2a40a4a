import Foundation
import Synchronization
import TestSupport
import Testing

@testable import Riffle

/// The asynchronous API, as a server uses it.
struct ServingTests {
  private let renderer = Renderer(threads: 2)
  private let scratch: Scratch
  private let flip = Scene(
    size: Size(width: 40, height: 30),
    cards: [
      Card(background: .red) {
      } back: {
        View().background(.blue)
      }
    ],
    timeline: [.flip(duration: 0.1)])

  init() throws { scratch = try Scratch() }

  @Test(arguments: FileFormat.allCases.filter { $0 != .frames })
  func everyFormatCanBeHadInMemory(format: FileFormat) async throws {
    let file = try await renderer.encode(flip, as: format)
    let path = try scratch.write(file.bytes, to: "unnamed")
    let sniffed = try Subprocess.run(["file", "--brief", "--mime-type", path]).output.trimmed
    #expect(sniffed == (format == .apng ? "image/png" : file.mediaType) || sniffed == file.mediaType)
    #expect((file.map != nil) == (format == .sheet))
    try await renderer.write(flip, to: scratch.path("written"), options: RenderOptions(format: format))
    #expect(try scratch.bytes("written") == file.bytes)
  }

  @Test func progressCountsFrames() async throws {
    let seen = Mutex([RenderProgress]())
    let file = try await renderer.encode(flip, as: .gif) { step in seen.withLock { $0.append(step) } }
    let steps = seen.withLock { $0 }
    #expect(file.frameCount == 6 && steps.last == RenderProgress(done: 6, total: 6, countsOutputs: false))
    #expect(steps.map(\.done) == steps.map(\.done).sorted())
  }

  @Test func anOptionThatDoesNotApplyIsAnErrorWithNoFlagInIt() async throws {
    let error = try await #require(throws: RiffleError.self) {
      try await renderer.encode(flip, as: .png, options: RenderOptions(quality: 50))
    }
    #expect(error.localizedDescription.contains("the `quality` option does not apply to png"))
    #expect(!error.localizedDescription.contains("--"))
  }

  @Test(arguments: ["a.gif", "a.webp", "frames"])
  func aCancelledRenderStopsAndWritesNothing(name: String) async throws {
    var long = flip
    long.timeline = [.flip(duration: 300)]
    let (renderer, path) = (renderer, scratch.path(name))
    let (running, last) = (Monitor<Task<[Diagnostic], any Error>?>(nil), Monitor<RenderProgress?>(nil))
    let task = Task { [long] in
      try await renderer.write(long, to: path, options: RenderOptions()) { step in
        // The render's own thread cancels, since other tests may keep this task waiting until the render is over.
        running.wait(until: { $0 != nil }, then: { $0 })?.cancel()
        last.update { $0 = step }
      }
    }
    running.update { $0 = task }
    await #expect(throws: CancellationError.self) { try await task.value }
    #expect(try scratch.entries() == [] && last.value.map { $0.done < $0.total } == true)
  }

  @Test func imagesAndFontsComeFromMemory() throws {
    var scene = Scene(size: Size(width: 8, height: 8), cards: [Card { Image("avatar.png") }])
    for color in [Color.red, .blue] {
      scene.resources["avatar.png"] = try Bitmap(width: 2, height: 2, fill: color).png()
      #expect(try renderer.image(of: scene)[4, 4] == color)
    }

    let path = "/usr/share/fonts/truetype/noto/NotoSerif-Bold.ttf"
    var onDisk = Scene(size: Size(width: 80, height: 30), cards: [Card { Text("Ag").fontFamily("Noto Serif") }])
    var inMemory = onDisk
    let installed = try renderer.image(of: onDisk)
    (onDisk.fonts, inMemory.fonts) = ([path], ["fonts"])
    inMemory.resources = Resources(files: ["fonts/own.ttf": try Disk.read(path)], readsDisk: false)
    #expect(try renderer.image(of: inMemory) == renderer.image(of: onDisk) && renderer.image(of: onDisk) != installed)
  }

  @Test func theDiskCanBeShutOut() throws {
    let path = try scratch.write(Bitmap(width: 2, height: 2, fill: .red).png(), to: "a.png")
    var scene = Scene(size: Size(width: 8, height: 8), cards: [Card { Image(path) }])
    #expect(try renderer.image(of: scene)[4, 4] == .red)
    scene.resources.readsDisk = false
    #expect(throws: RiffleError.self) { try renderer.image(of: scene) }
  }

  @Test func aLoaderIsAskedOnceForEachURLAndForAllAtOnce() async throws {
    let urls = (1...3).map { "https://images.invalid/\($0).png" }
    let row = Row { for url in urls + urls { Image(url).frame(width: 4, height: 4) } }
    var scene = Scene(size: Size(width: 24, height: 4), cards: [Card { row }])
    let asked = Monitor([String]())
    scene.resources.imageLoader = { url in
      asked.update { $0.append(url) }
      // None ends until all have begun.
      for _ in 0..<6000 where asked.value.count < 3 { try await Task.sleep(for: .milliseconds(10)) }
      return try Bitmap(width: 1, height: 1, fill: asked.value.count == 3 ? .blue : .red).png()
    }
    let picture = try await Bitmap(decoding: renderer.encode(scene, as: .png).bytes)
    #expect(picture == Bitmap(width: 24, height: 4, fill: .blue) && asked.value.sorted() == urls)

    struct Offline: Error {}
    scene.resources.imageLoader = { _ in throw Offline() }
    let offline = scene
    let error = await #expect(throws: RiffleError.self) { try await renderer.encode(offline, as: .png) }
    #expect(error?.description.contains("cannot fetch \"\(urls[0])\": Offline") == true)
  }

  @Test func pixelsHaveStraightAlpha() throws {
    let bitmap = try Bitmap(width: 2, height: 1, rgba: [255, 0, 0, 255, 0, 0, 255, 128])
    #expect(
      bitmap.premultipliedPixels == [0xFFFF_0000, 0x8000_0080] && bitmap.rgba == [255, 0, 0, 255, 0, 0, 255, 128])
    for (width, height) in [(1, 1), (0, 0), (-2, -1), (.max, .max)] {
      #expect(throws: RiffleError.self) { try Bitmap(width: width, height: height, rgba: bitmap.rgba) }
    }
  }

  @Test func aSceneTellsItsLengthItsCardsAndWhereTheyAre() throws {
    #expect(try flip.duration() == 0.1 && flip.cardCount == 1 && flip.card(at: 0).back != nil)
    #expect(throws: RiffleError.self) { try flip.card(at: 1) }
    #expect(try [0, 1].map { try renderer.inspect(flip, at: $0).cards[0].face } == [.front, .back])
  }

  /// What a program sets, for each flag, to ask for the same as the flag's text.
  @Test func eachRenderFlagHasASwiftCounterpart() throws {
    typealias Change = (inout RenderOptions, inout SceneTemplate) -> Void
    let counterparts: [String: (text: String, change: Change)] = [
      "format": ("gif", { o, _ in o.format = .gif }), "at": ("2", { o, _ in o.at = 2 }),
      "fps": ("12", { o, _ in o.fps = 12 }), "scale": ("2", { o, _ in o.scale = 2 }),
      "strict": ("true", { o, _ in o.strict = true }), "quality": ("7", { o, _ in o.quality = 7 }),
      "max-bytes": ("900", { o, _ in o.maxBytes = 900 }), "matte": ("red", { o, _ in o.matte = .red }),
      "loop": ("3", { o, _ in o.loop = 3 }), "bounce": ("true", { o, _ in o.bounce = true }),
      "dither": ("diffusion", { o, _ in o.dither = .diffusion }),
      "compression": ("small", { o, _ in o.compression = .small }), "lossy": ("40", { o, _ in o.lossy = 40 }),
      "seamless": ("true", { o, _ in o.seamless = true }), "motion-blur": ("4", { o, _ in o.motionBlur = 4 }),
      "no-ellipsis": ("true", { o, _ in o.noEllipsis = true }), "face": ("back", { o, _ in o.face = .back }),
      "trim": ("true", { o, _ in o.trim = true }),
      "guides": ("true", { o, _ in o.guides = true }), "pages": ("home", { o, _ in o.pages = "home" }),
      "width": ("80", { $1 = $1.sized(width: 80) }), "height": ("60", { $1 = $1.sized(height: 60) }),
      "row": ("3-9,12", { $1 = $1.selecting(rows: 3...9, 12...12) }),
      "where": ("n > 1", { $1 = $1.selecting(where: "n > 1") }),
      "encoding": ("shift_jis", { $1 = $1.filled(fromFile: "a.csv", encoding: "shift_jis") }),
    ]
    #expect(counterparts.keys.sorted() == RenderOption.all.map(\.name).sorted())
    for option in RenderOption.all {
      let (text, change) = try #require(counterparts[option.name])
      var (options, template) = (RenderOptions(), try SceneTemplate(text: "canvas: {width: 1, height: 1}"))
      change(&options, &template)
      var (fromSwift, fromFlag) = (options.request, RenderRequest(input: .init(path: template.input.path)))
      (fromSwift.input, fromFlag.input.dataPath) = (template.input, template.input.dataPath)
      #expect(option.read(text, &fromFlag) && fromFlag == fromSwift, "\(option.name)")
    }
  }
}
