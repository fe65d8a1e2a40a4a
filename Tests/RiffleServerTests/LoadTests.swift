import Riffle
import RiffleServer
import TestSupport
import Testing

/// A render is kept busy by giving it a picture that its host holds back.
struct LoadTests {
  private let host: PictureHost
  private var held: String { "/v1/templates/framed.png?photo=\(host.url("/hold"))" }

  init() throws { host = try PictureHost() }

  private func site(_ configure: (inout ServerOptions) -> Void = { _ in }) throws -> Site {
    try Site {
      $0.remoteImages = try host.remoteImages()
      configure(&$0)
    }
  }

  @Test func rendersOnceForRequestsThatArriveTogether() throws {
    let site = try site { $0.cacheBytes = 0 }
    let requests = try (0..<5).map { _ in try site.start(held) }
    try site.waitForMetric("riffle_requests_sharing 4")
    host.release()
    let responses = try requests.map { try $0.value() }
    #expect(
      responses.compactMap { $0.headers["riffle-cache"] }.sorted() == ["miss", "shared", "shared", "shared", "shared"])
    for response in responses { #expect(try response.color() == .pureBlue) }
  }

  @Test func turnsRendersAwayWhenFullAndStaysHealthy() throws {
    let site = try site { $0.backlog = 1 }
    _ = try site.get("/v1/templates/swatch.png")
    let running = try site.start(held)
    try site.waitForMetric("riffle_renders_running 1")
    let waiting = try site.start("/v1/templates/swatch.png?color=white")
    try site.waitForMetric("riffle_renders_waiting 1")

    let refused = try site.get("/v1/templates/swatch.png?color=black")
    _ = try refused.problem(429)
    #expect(refused.headers["retry-after"] == "1")
    #expect(try site.get("/healthz").status == 200)
    #expect(try site.get("/v1/templates/swatch.png").headers["riffle-cache"] == "hit")
    host.release()
    #expect(try [running.value().color(), waiting.value().color()] == [.pureBlue, .white])
    #expect(try site.get("/v1/templates/swatch.png?color=black").color() == .black)
  }

  @Test func answersWhenARenderRunsOutOfTime() throws {
    let site = try site { $0.renderTime = 0.05 }
    let response = try site.get(held)
    #expect(try response.problem(503).detail.contains("0.05 s"))
    #expect(response.headers["retry-after"] != nil)
  }

  @Test func finishesRequestsInHandWhenItStops() throws {
    let site = try site()
    let request = try site.start(held)
    try site.waitForMetric("riffle_renders_running 1")
    let stopping = try Later { site.server.stop(grace: 300) }
    try eventually("the server stops listening", timeLimit: 120) { (try? RawClient(site)) == nil }
    host.release()
    #expect(try request.value().color() == .pureBlue)
    #expect(try request.value().headers["connection"] == "close")
    try stopping.value()
  }

  @Test func refusesALargeBodyHoweverItIsSent() throws {
    var limits = Limits()
    limits.sceneBytes = 100
    let site = try Site(limits: limits)
    let fits = Site.swatch + String(repeating: "#", count: 100 - Site.swatch.count)
    #expect(try site.post("/v1/render", fits).status == 200)
    #expect(try site.post("/v1/render", fits + "#").problem(413).remedy?.contains("--limit-scene-bytes") == true)
    let endings = [
      "Transfer-Encoding: chunked\r\n\r\n64\r\n\(fits)\r\n1\r\n#\r\n0\r\n\r\n",
      "Content-Length: 9000000000\r\nExpect: 100-continue\r\n\r\n",
    ]
    for ending in endings {
      let client = try RawClient(site)
      client.send("POST /v1/render HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n" + ending)
      #expect(client.readToEnd()?.hasPrefix("HTTP/1.1 413") == true)
    }
  }

  @Test(arguments: ["GET / HTTP/1.1\r\nX-Slow: ", "POST /v1/render HTTP/1.1\r\nContent-Length: 99999\r\n\r\n"])
  func dropsAClientThatTrickles(start: String) throws {
    let site = try Site { $0.clientTime = 0.2 }
    let client = try RawClient(site)
    client.send(start)
    try eventually("the server hangs up", timeLimit: 120) { !client.send("a") }
    #expect(site.log.value.isEmpty)
  }

  @Test func dropsAClientThatSaysNothing() throws {
    let site = try Site { $0.clientTime = 0.2 }
    #expect(try RawClient(site).readToEnd() == "")
    withExtendedLifetime(site) {}
  }
}
