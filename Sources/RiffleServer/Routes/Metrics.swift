import RiffleCore

/// Counts requests, and writes them in Prometheus's text format.
struct Metrics: Sendable {
  /// The values of one metric, by their labels.
  struct Family {
    var name: String
    var type = "gauge"
    var help: String
    var samples: [(suffix: String, value: Double)]

    var text: String {
      "# HELP \(name) \(help)\n# TYPE \(name) \(type)\n"
        + samples.map { "\(name)\($0.suffix) \($0.value.plain)\n" }.joined()
    }
  }

  private struct Histogram {
    static let bounds = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, .infinity]
    /// How many took at most each bound.
    var counts = [Double](repeating: 0, count: bounds.count)
    var sum = 0.0
  }

  private var requests: [String: [Status: Double]] = [:]
  private var durations: [String: Histogram] = [:]
  private var results: [ResultCache.Source: Double] = [:]

  /// `route` is a name from the table of routes, never text from a request, so the labels stay few.
  mutating func count(route: String, status: Status, seconds: Double) {
    requests[route, default: [:]][status, default: 0] += 1
    durations[route, default: Histogram()].sum += seconds
    for (index, bound) in Histogram.bounds.enumerated() where seconds <= bound { durations[route]?.counts[index] += 1 }
  }

  mutating func count(result source: ResultCache.Source) { results[source, default: 0] += 1 }

  var families: [Family] {
    let answers = requests.flatMap { route, counts in
      counts.map { (suffix: "{route=\"\(route)\",status=\"\($0.rawValue)\"}", value: $1) }
    }
    let times = durations.sorted { $0.key < $1.key }.flatMap { route, histogram -> [(String, Double)] in
      let buckets = zip(Histogram.bounds, histogram.counts).map { bound, count in
        ("_bucket{route=\"\(route)\",le=\"\(bound.isFinite ? bound.plain : "+Inf")\"}", count)
      }
      let label = "{route=\"\(route)\"}"
      return buckets + [("_sum\(label)", histogram.sum), ("_count\(label)", histogram.counts.last ?? 0)]
    }
    let sources = ResultCache.Source.allCases.map { ("{source=\"\($0.rawValue)\"}", results[$0, default: 0]) }
    return [
      Family(
        name: "riffle_requests_total", type: "counter", help: "Requests answered.", samples: answers.sorted(by: <)),
      Family(name: "riffle_request_seconds", type: "histogram", help: "Time from headers to answer.", samples: times),
      Family(name: "riffle_results_total", type: "counter", help: "Results, by how they were had.", samples: sources),
    ]
  }
}

extension Metrics.Family {
  init(gauge name: String, _ help: String, _ value: Int) {
    self.init(name: name, help: help, samples: [("", Double(value))])
  }
}
