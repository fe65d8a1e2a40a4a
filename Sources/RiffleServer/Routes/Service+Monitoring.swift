import RiffleCore
import RiffleQueue
import RiffleSystem

extension Service {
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
}
