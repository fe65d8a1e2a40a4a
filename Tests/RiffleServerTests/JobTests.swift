import Riffle
import RiffleQueue
import TestSupport
import Testing

struct JobTests {
  private struct Job: Decodable {
    struct File: Decodable { var name: String }

    var id: Int
    var state: String
    var priority: Int
    var files: [File]?
  }

  private struct Page: Decodable {
    var jobs: [Job]
    var next: Int?
  }

  private let site: Site

  init() throws { site = try Site(hasQueue: true) }

  private func drain() throws {
    var options = WorkerOptions()
    (options.drains, options.slots) = (true, 1)
    try #require(site.queue).startWorker(options).wait()
  }

  @Test func runsAJobAndServesItsFiles() throws {
    let added = try site.post("/v1/jobs?priority=3&fps=10", Site.flip)
    #expect(added.status == 202 && added.headers["location"] == "/v1/jobs/1")
    #expect(try added.decoded(as: Job.self).priority == 3)
    _ = try site.get("/v1/jobs/1/files/scene/frame-0000.png").problem(404)
    try drain()

    let job = try site.get("/v1/jobs/1").decoded(as: Job.self)
    #expect(job.state == "done")
    #expect(job.files?.map(\.name).sorted() == ["scene/frame-0000.png", "scene/frame-0001.png", "scene/manifest.json"])
    let last = try site.get("/v1/jobs/1/files/scene/frame-0001.png")
    #expect(try last.color() == .pureBlue)
    #expect(
      try site.get("/v1/jobs/1/files/scene/frame-0001.png", headers: ["If-None-Match": last.headers["etag"] ?? ""])
        .status == 304)
    #expect(try site.get("/v1/jobs/1/files/scene/manifest.json").headers["content-type"] == "application/json")
    _ = try site.get("/v1/jobs/1/files/..%2F..%2Fqueue.sqlite").problem(404)
    _ = try site.send("DELETE", "/v1/jobs/1").problem(409)
    #expect(try site.get("/metrics").text.contains("riffle_jobs{state=\"done\"} 1\n"))
    try Disk.remove(site.scratch.path("results"))
    _ = try site.get("/v1/jobs/1/files/scene/frame-0001.png").problem(404)
  }

  @Test func keepsJobsOfOneTemplateApart() throws {
    for color in ["red", "blue"] {
      #expect(try site.post("/v1/jobs?template=swatch&set.color=\(color)", "").status == 202)
    }
    try drain()
    #expect(try [1, 2].map { try site.get("/v1/jobs/\($0)/files/swatch.png").color() } == [.pureRed, .pureBlue])
  }

  @Test func letsNoRequestChooseWhereOutputGoes() throws {
    _ = try site.post("/v1/jobs?output=\(site.scratch.path("chosen.png"))", Site.swatch).problem(400)
    #expect(try site.post("/v1/jobs", Site.swatch + "name: ../../chosen").status == 202)
    try drain()
    let pictures = try Disk.files(under: site.scratch.folder).filter { $0.hasSuffix(".png") }
    try #require(pictures.count == 1)
    #expect(pictures[0].hasPrefix("results/") && Path.components(of: pictures[0]).count == 3)
  }

  @Test func addsAKeyOnce() throws {
    let answers = try (0..<2).map { _ in try site.post("/v1/jobs?key=order-7", Site.swatch) }
    #expect(answers.map(\.status) == [202, 200])
    #expect(try answers.map { try $0.decoded(as: Job.self).id } == [1, 1])
  }

  @Test func listsAndCancels() throws {
    for _ in 0..<3 { _ = try site.post("/v1/jobs", Site.swatch) }
    #expect(try site.send("DELETE", "/v1/jobs/2").decoded(as: Job.self).state == "cancelled")
    let first = try site.get("/v1/jobs?limit=2").decoded(as: Page.self)
    #expect(first.jobs.map(\.id) == [3, 2] && first.next == 2)
    let second = try site.get("/v1/jobs?limit=2&before=2").decoded(as: Page.self)
    #expect(second.jobs.map(\.id) == [1] && second.next == nil)
    #expect(try site.get("/v1/jobs?state=queued").decoded(as: Page.self).jobs.map(\.id) == [3, 1])
  }

  @Test func refusesWhatItCannotDo() throws {
    #expect(try site.post("/v1/jobs", "canvas: {width: 8, heigth: 8}").problem(422).line == 1)
    _ = try site.post("/v1/jobs?template=swatch", Site.swatch).problem(400)
    #expect(try site.get("/v1/jobs").decoded(as: Page.self).jobs.isEmpty)
    for id in ["1", "x", "-1", "99999999999999999999"] { _ = try site.send("DELETE", "/v1/jobs/\(id)").problem(404) }
    #expect(try Site().get("/v1/jobs").problem(404).detail == "this server has no queue")
  }
}
