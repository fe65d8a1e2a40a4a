import FoundationEssentials
import RiffleQueue
import Testing

/// Gives awkward numbers to every numeric parameter that `/openapi.json` lists. Each is refused in words, or works.
struct ParameterSweepTests {
  private struct Description: Decodable {
    struct Parameter: Decodable {
      struct Schema: Decodable { var type: String? }

      var name: String?
      var schema: Schema?
    }

    struct Operation: Decodable { var parameters: [Parameter]? }
    struct Components: Decodable { var parameters: [String: Parameter] }

    var paths: [String: [String: Operation]]
    var components: Components

    var numericNames: Set<String> {
      let all = paths.values.flatMap(\.values).flatMap { $0.parameters ?? [] } + components.parameters.values
      return Set(all.filter { ["integer", "number"].contains($0.schema?.type) }.compactMap(\.name))
    }
  }

  private static let nonsense = ["nan", "inf", "-inf", ""]
  private static let extremes = ["-1", "0", "5e-324", "1e308", "9223372036854775807", "-9223372036854775808"]

  @Test(arguments: [
    "POST /v1/render?format=webp&", "POST /v1/inspect?", "GET /v1/templates/flip.webp?", "POST /v1/jobs?format=webp&",
    "GET /v1/jobs?",
  ])
  func route(line: String) throws {
    let site = try Site(["templates/flip.yaml": Site.flip], hasQueue: true)
    let names = try site.get("/openapi.json").decoded(as: Description.self).numericNames.union(["row"])
    try #require(names.isSuperset(of: ["at", "fps", "max-bytes", "priority", "before"]))
    let (method, target) = (String(line.prefix { $0 != " " }), String(line.drop { $0 != "/" }))
    for name in names.sorted() {
      // WebP takes every other option.
      let target = name == "lossy" ? target.replacing("webp", with: "gif") : target
      for number in Self.nonsense + Self.extremes {
        let response = try site.send(method, "\(target)\(name)=\(number)", method == "POST" ? Site.flip : nil)
        // A template takes a parameter that is none of its options for a placeholder, and warns that it has no such one.
        let isPlaceholder = response.headers["riffle-warnings"] != nil
        if response.status < 300, isPlaceholder || !Self.nonsense.contains(number) { continue }
        #expect(try response.problem(400).detail.contains(name), "\(name)=\(number)")
      }
    }
    var options = WorkerOptions()
    options.drains = true
    let queue = try #require(site.queue)
    #expect(try queue.startWorker(options).wait(timeout: 120))
    #expect(try queue.list(limit: 1000).allSatisfy { $0.state == .done })
  }
}
