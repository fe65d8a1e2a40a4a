import Riffle
import RiffleDocuments
import TestSupport
import Testing

@testable import RiffleQueue

@Suite struct JobFilesTests {
  /// If this fails, jobs that are waiting in somebody's queue would fail after an upgrade.
  @Test func aPayloadOfTheFirstVersionCanStillBeRead() throws {
    let stored = """
      {"fileList":"b1e2","framesFillPlace":false,"request":{"encoding":{"bounce":false,"compression":"fast",
      "dither":"none","loop":2,"matteRGBA":[255,0,0,255],"maxBytes":1000000,"quality":50},"format":"gif","fps":20,
      "input":{"overrides":{"n":"1"},"path":"t.json"},"isStrict":false,"limits":{"canvasPixels":64000000,
      "canvasSide":16384,"frames":18000,"imageBytes":67108864,"imagePixels":128000000,"nesting":64,"rows":1000000,
      "sceneBytes":33554432,"textLength":100000,"views":20000},"output":"/dev/null/a.gif","row":1,"scale":1}}
      """
    let request = try JobPayload(anyVersion: stored).request(place: "/out")
    #expect(request.input.overrides == ["n": "1"] && request.fps == 20 && request.encoding.loop == 2)
    #expect(request.encoding.matte == .red && request.output == "/out/a.gif" && request.limits == Limits())
  }

  @Test func aJobFromANewerRiffleIsRefused() throws {
    var payload = JobPayload(RenderRequest(input: .init(path: "a.yaml")), outputName: nil, fileList: "b1e2")
    payload.options["sparkle"] = "1"
    let unknown = try #require(throws: RiffleError.self) {
      try JobPayload(anyVersion: payload.stored()).request(place: "/out")
    }
    #expect(unknown.description.contains("`sparkle`") && unknown.description.contains("upgrade"))
    let newer = try #require(throws: RiffleError.self) { try JobPayload(anyVersion: #"{"version": 3}"#) }
    #expect(newer.description.contains("version 3"))
  }

  @Test func filesAreKeptAsTheyWereFirstReadEvenPastTheMemoryBudget() throws {
    let scratch = try Scratch(["a": "small", "b": "too large to hold"])
    let spool = Spool(budget: 8)
    let captured = CapturedFiles(DiskFiles(), into: spool, limits: Limits())
    _ = try captured.open(scratch.path("a"))
    _ = captured.version(of: scratch.path("b"))
    _ = captured.version(of: scratch.path("c"))
    for name in ["a", "b", "c"] { try scratch.write("changed", to: name) }
    for files in [captured, StoredFiles(list: captured.list) { try spool.bytes(of: $0) }] as [any FileSource] {
      #expect(try files.open(scratch.path("a")).readAll() == Array("small".utf8))
      #expect(try files.open(scratch.path("b")).readAll() == Array("too large to hold".utf8))
      #expect(failure { try files.open(scratch.path("c")) }?.description.contains("no such file") == true)
    }
  }

  @Test(arguments: Backend.allCases) func aJobKeepsFilesThatTheRendererHasCachedAlready(backend: Backend) throws {
    let queue = try TestQueue(backend)
    let scene = "{canvas: {width: 8, height: 8}, card: {content: {image: a.svg}}}"
    let image = #"<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"><circle r="3"/></svg>"#
    let files = MemoryFiles(["card.yaml": Array(scene.utf8), "a.svg": Array(image.utf8)])
    let request = RenderRequest(input: SceneInput(path: "card.yaml"))
    let draft = JobDraft(request, files: files, home: queue.scratch.path("results"))
    let adder = try JobQueue(at: queue.location)
    try adder.cancel(adder.add(draft).receipt.id)
    #expect(try adder.prune(olderThan: 0).assets == 3)
    let id = try adder.add(draft).receipt.id

    var options = WorkerOptions()
    options.drains = true
    #expect(try JobQueue(at: queue.location).startWorker(options).wait(timeout: 60))
    let direct = MemorySink()
    _ = try RenderPlan(request, files: files, renderer: Renderer()).run(into: direct)
    let details = try #require(try adder.details(id))
    #expect(details.files.map(\.name) == ["card.png"])
    #expect(try details.files.map { try adder.read($0, of: details.job) } == Array(direct.files.values))
  }
}
