import Riffle
import TestSupport
import Testing

struct RenderingTests {
  @Test func drawsYAMLAndJSON() throws {
    let site = try Site()
    let response = try site.post("/v1/render?scale=2&set.color=blue", Site.swatch)
    let picture = try response.picture()
    #expect(response.headers["content-type"] == "image/png")
    #expect([picture.width, picture.height] == [16, 12])
    #expect(picture[4, 4] == .pureBlue)
    #expect(
      try site.post("/v1/render", #"{"canvas": {"width": 8, "height": 8, "background": "red"}}"#).color() == .pureRed)
  }

  @Test func drawsAMomentOfTheTimeline() throws {
    let site = try Site()
    #expect(try site.post("/v1/render", Site.flip).color() == .pureRed)
    #expect(try site.post("/v1/render?at=1", Site.flip).color() == .pureBlue)
  }

  @Test func asksWhichRowIsMeant() throws {
    let (site, scene) = (try Site(), Site.swatch + "data: [{color: red}, {color: blue}]")
    #expect(try site.post("/v1/render", scene).problem(422).remedy?.contains("row=N") == true)
    #expect(try site.post("/v1/render?row=2", scene).color() == .pureBlue)
  }

  @Test func placesAnError() throws {
    let problem = try Site().post("/v1/render", "canvas:\n  width: 8\n  heigth: 8\n").problem(422)
    #expect(problem.title == "Unprocessable Content")
    #expect([problem.line, problem.column] == [3, 3])
    #expect(problem.remedy?.contains("height") == true)
  }

  @Test(arguments: [
    "scale=nan", "scale=0", "at=-1", "fps=1e999", "format=bmp", "row=0", "scael=2", "at=1&at=2", "set.a=%FF",
    "set.color=red&set.Color=blue",
  ])
  func refusesABadParameter(query: String) throws {
    _ = try Site().post("/v1/render?\(query)", Site.swatch).problem(400)
  }

  @Test func refusesAnEmptyBodyAnUnknownPathAndAWrongMethod() throws {
    let site = try Site()
    _ = try site.post("/v1/render", "").problem(400)
    _ = try site.get("/v2/render").problem(404)
    let response = try site.send("PUT", "/v1/jobs/1")
    _ = try response.problem(405)
    #expect(response.headers["allow"] == "GET, HEAD, DELETE")
  }

  @Test func inspects() throws {
    struct Facts: Decodable, Equatable {
      var duration: Double
      var frames, width, rows: Int
      var placeholders: [String]
    }
    let scene = Site.swatch + "data: [{color: red}, {color: blue}]\ntimeline: [{wait: 0.7}]"
    let facts = try Site().post("/v1/inspect", scene).decoded(as: Facts.self)
    #expect(facts == Facts(duration: 0.7, frames: 36, width: 8, rows: 2, placeholders: ["color"]))
    #expect(try Site().post("/v1/inspect?row=1&at=0.2", scene).decoded(as: Facts.self) == facts)
    #expect(try Site().post("/v1/inspect?bounce", scene).problem(400).detail == #"there is no parameter "bounce""#)
  }

  @Test(arguments: ["Color", "set.color", "set.COLOR", "+color", "col%E2%80%8Bor"])
  func refusesTwoSpellingsOfOnePlaceholder(spelling: String) throws {
    let site = try Site()
    #expect(try site.get("/v1/templates/swatch.png?\(spelling)=blue").color() == .pureBlue)
    let problem = try site.get("/v1/templates/swatch.png?color=red&\(spelling)=blue").problem(400)
    #expect(problem.detail.hasSuffix("fill the same placeholder"))
  }

  @Test func fillsATemplateFromTheQuery() throws {
    let site = try Site(["templates/deep/er/scene.yaml": Site.swatch.replacing("color |", with: "scale |")])
    #expect(try site.get("/v1/templates/swatch.png").color() == .pureRed)
    #expect(try site.get("/v1/templates/swatch.png?color=rgb(0+0%20255)").color() == .pureBlue)
    #expect(try site.get("/v1/templates/deep/er.png?set.scale=%2300f").color() == .pureBlue)
    #expect(try site.get("/v1/templates/deep/er.png?scale=blue").problem(400).remedy?.contains("set.scale") == true)
    _ = try site.get("/v1/templates/swatch.png?color=nonsense").problem(422)
    _ = try site.get("/v1/templates/absent.png").problem(404)
    _ = try site.get("/v1/templates/swatch.yaml").problem(404)
  }

  @Test func onlyWarnsOfAParameterThatNoPlaceholderUses() throws {
    let site = try Site()
    let response = try site.get("/v1/templates/swatch.png?utm_source=feed")
    #expect(try response.color() == .pureRed)
    #expect(response.headers["riffle-warnings"] == "1")
    _ = try site.get("/v1/templates/swatch.png?utm_source=feed&strict=true").problem(422)
  }

  @Test func answersConditionalAndHeadRequests() throws {
    let (site, url) = (try Site { $0.maxAge = 77 }, "/v1/templates/swatch.png")
    let first = try site.get(url)
    let tag = try #require(first.headers["etag"])
    #expect(first.headers["cache-control"] == "public, max-age=77")
    let again = try site.get(url, headers: ["If-None-Match": "\"other\", W/\(tag)"])
    #expect(again.status == 304 && again.body.isEmpty && again.headers["etag"] == tag)
    #expect(try site.get(url + "?color=blue", headers: ["If-None-Match": tag]).status == 200)

    let client = try RawClient(site)
    client.send("HEAD \(url) HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")
    let head = try #require(client.readToEnd())
    #expect(head.contains("Content-Length: \(first.body.count)\r\n") && head.hasSuffix("\r\n\r\n"))
  }

  @Test func noticesEditsToATemplateAndItsFiles() throws {
    let site = try Site(["templates/a.yaml": Site.framed.replacing("fit: fill", with: "fallback: old.svg")])
    let url = "/v1/templates/a.png?photo=new.svg"
    try site.scratch.write(square("red"), to: "templates/old.svg")
    #expect(try site.get(url).headers["riffle-cache"] == "miss")
    #expect(try site.get(url).headers["riffle-cache"] == "hit")
    try site.scratch.write(square("blue"), to: "templates/old.svg")
    #expect(try site.get(url).color() == .pureBlue)
    try site.scratch.write(square("white"), to: "templates/new.svg")
    #expect(try site.get(url).color() == .white)
    try site.scratch.write(Site.swatch, to: "templates/a.yaml")
    #expect(try site.get(url).color() == .pureRed)
  }

  @Test func forgetsTheOldestResults() throws {
    let site = try Site { $0.cacheBytes = 12_000 }
    func source(_ shade: Int) throws -> String? {
      try site.get("/v1/templates/swatch.png?color=rgb(\(shade),0,0)").headers["riffle-cache"]
    }
    for shade in 0..<20 { #expect(try source(shade) == "miss") }
    #expect(try source(19) == "hit")
    #expect(try source(0) == "miss")
  }

  @Test func listsTemplatesAndDrawsEditsOfThem() throws {
    struct List: Decodable {
      struct Entry: Decodable {
        var name: String
        var builtIn: Bool
      }
      var templates: [Entry]
    }
    let site = try Site([
      "templates/kit/scene.yaml": Site.framed + "vars: {photo: a.svg}", "templates/kit/a.svg": square("blue"),
      "templates/rows.json": "[{\"a\": 1}]", "templates/.draft.yaml": Site.swatch,
      "templates/__Snapshots__/a.snapshot/baseline.json": "{\"views\": [{\"card\": 0}]}",
    ])
    let templates = try site.get("/v1/templates").decoded(as: List.self).templates
    #expect(templates.filter { !$0.builtIn }.map(\.name) == ["framed", "kit", "swatch"])
    #expect(try site.post("/v1/render?beside=kit", site.get("/v1/sources/kit").text).color() == .pureBlue)
    #expect(templates.contains { $0.builtIn && $0.name == "builtin:trading-card" })
    for name in templates.filter(\.builtIn).map(\.name) {
      let response = try site.post("/v1/inspect?beside=\(name)", site.get("/v1/sources/\(name)").text)
      #expect(response.status == 200, "\(name): \(response.text)")
    }
  }

  @Test func logsAndCountsEachRequest() throws {
    let site = try Site()
    _ = try site.get("/v1/templates/swatch.png?color=blue")
    _ = try site.get("/v1/templates/a%0Ab.png")
    let lines = site.log.value
    try #require(lines.count == 2)
    #expect(lines[0].contains(" 127.0.0.1 GET /v1/templates/swatch.png 200 ") && !lines[0].contains("blue"))
    #expect(lines[1].contains(" 404 ") && !lines[1].contains("\n"))
    let metrics = try site.get("/metrics").text
    #expect(metrics.contains("riffle_requests_total{route=\"template\",status=\"404\"} 1\n"))
    #expect(metrics.contains("riffle_request_seconds_bucket{route=\"template\",le=\"+Inf\"} 2\n"))
    #expect(metrics.contains("riffle_results_total{source=\"miss\"} 1\n"))
  }
}
