internal import CPlayground
import RiffleCore
import RiffleDocuments
import RiffleQueue
import RiffleSyntax
import RiffleSystem

extension Service {
  private static let mediaTypes = [
    "html": "text/html; charset=utf-8", "css": "text/css; charset=utf-8", "js": "text/javascript; charset=utf-8",
    "svg": "image/svg+xml", "json": "application/json",
  ]

  private static let schema = SceneSchema.json.compact

  /// It waits for no render and no database, so that a busy server is not taken for a dead one.
  var health: Response { Response(json: .object(["status": "ok", "version": riffleVersion])) }

  var metricsPage: Response {
    let load = pool.load
    var families = metrics.value.families
    families += [
      Metrics.Family(gauge: "riffle_renders_running", "Renders on a thread.", load.running),
      Metrics.Family(gauge: "riffle_renders_waiting", "Renders waiting for a thread.", load.waiting),
      Metrics.Family(gauge: "riffle_requests_sharing", "Requests waiting for another's render.", cache.sharers),
      Metrics.Family(gauge: "riffle_cache_bytes", "The size of the cached results.", cache.byteCount),
    ]
    let memory = options.memory
    let uses =
      MemoryBudget.Use.allCases.map { ($0.rawValue, memory.reserved(for: $0)) } + [("caches", memory.cachedBytes)]
    families += [
      Metrics.Family(gauge: "riffle_memory_budget_bytes", "The memory budget.", memory.total),
      Metrics.Family(
        name: "riffle_memory_bytes", help: "What is taken of the memory budget.",
        samples: uses.map { ("{use=\"\($0)\"}", Double($1)) }),
      Metrics.Family(gauge: "riffle_memory_waiting", "Work that is waiting for memory.", memory.waitingCount),
    ]
    if let queue {
      let counts = try? queue.counts()
      let samples = counts.map { counts in
        JobState.allCases.map { ("{state=\"\($0.rawValue)\"}", Double(counts[$0] ?? 0)) }
      }
      families.append(Metrics.Family(gauge: "riffle_queue_up", "1 if the queue answers.", counts == nil ? 0 : 1))
      families.append(Metrics.Family(name: "riffle_jobs", help: "Jobs in the queue.", samples: samples ?? []))
    }
    return Response(type: "text/plain; version=0.0.4; charset=utf-8", body: Array(families.map(\.text).joined().utf8))
  }

  func builtInFile(_ name: String, for call: Route.Call) throws -> Response {
    let text = name == "schema.json" ? Self.schema : riffle_playground_file(name).map { String(cString: $0) }
    guard let type = Self.mediaTypes[Path.fileExtension(of: name)], let text else {
      throw Problem(.notFound, "the playground has no file \(name.quoted)")
    }
    var response = Response(type: type, body: Array(text.utf8))
    response.headers["Content-Security-Policy"] =
      "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    return response.validated(by: response.body.entityTag, caching: "no-cache", for: call.request)
  }
}
