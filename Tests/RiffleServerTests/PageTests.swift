import RiffleCore
import Testing

@testable import RiffleServer

struct PageTests {
  private struct API: Decodable {
    struct Parameter: Decodable {
      var name: String
      var `in`: String
    }
    struct Components: Decodable { var parameters: [String: Parameter] }
    struct Operation: Decodable { var operationId: String }

    var paths: [String: [String: Operation]]
    var components: Components
  }

  @Test func describesEveryRoute() throws {
    let api = try Site().get("/openapi.json").decoded(as: API.self)
    let described = try api.paths.flatMap { path, operations in
      try operations.keys.map { try Route.find(for: Request(method: $0.uppercased(), rawTarget: path)).route }
    }
    let missing = Route.all.filter { route in
      !described.contains { ($0.method, $0.pattern) == (route.method, route.pattern) }
    }
    #expect(missing.map(\.pattern) == ["/playground/*"])
  }

  @Test func describesEveryOptionOfARender() throws {
    let site = try Site()
    let parameters = try site.get("/openapi.json").decoded(as: API.self).components.parameters.values
    let remedy = try #require(site.post("/v1/render?xxxxxxxxxxxx=1", Site.swatch).problem(400).remedy)
    let accepted = remedy.dropFirst("use one of: ".count).split(separator: ", ").map { $0.replacing(".NAME", with: "") }
    #expect(Set(accepted.map(String.init)) == Set(parameters.filter { $0.in == "query" }.map(\.name)))
  }

  @Test func servesThePlaygroundAndAllThatItNames() throws {
    let site = try Site()
    let page = try site.get("/")
    #expect(page.headers["content-type"] == "text/html; charset=utf-8")
    #expect(page.headers["content-security-policy"]?.hasPrefix("default-src 'self';") == true)
    let script = try site.get("/playground/playground.js").text
    let linked = page.text.matches(of: /(?:href|src)="([^"]+)"/).map { "/\($0.1)" }
    let imported = script.matches(of: /from "\.([^"]+)"/).map { "/playground\($0.1)" }
    #expect(!linked.isEmpty && !imported.isEmpty)
    for path in linked + imported { #expect(try site.get(path).status == 200, "\(path)") }
    _ = try site.get("/playground/absent.js").problem(404)
    #expect(try site.get("/healthz").text.contains("\"status\": \"ok\""))
  }
}
