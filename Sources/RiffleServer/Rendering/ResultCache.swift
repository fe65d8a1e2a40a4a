import RiffleCore
import RiffleSystem

/// Keeps recent results, and makes one render serve all who ask for the same thing while it runs.
final class ResultCache: Sendable {
  /// Where a result came from.
  enum Source: String, CaseIterable {
    case hit, miss, shared
  }

  private struct Entry {
    /// An image's host is not asked whether it has changed, so a result made from one is kept for this many seconds.
    private static let lifeWithURLs = 60.0

    let rendered: RenderedResponse
    private let inputs: WatchedFiles.Record
    private let expiry: Double

    init(_ rendered: RenderedResponse, from inputs: WatchedFiles.Record) {
      self.rendered = rendered
      self.inputs = inputs
      expiry = inputs.hasURLs ? MonotonicClock.now + Self.lifeWithURLs : .infinity
    }

    /// Roughly, in memory.
    var byteCount: Int { inputs.paths.reduce(rendered.bytes.capacity) { $0 + $1.utf8.count + 160 } }

    func isCurrent(in files: any FileSource) -> Bool { MonotonicClock.now < expiry && inputs.isCurrent(in: files) }
  }

  private typealias Flight = Monitor<Result<Entry, any Error>?>

  private struct State {
    var entries: LRUCache<CacheKey, Entry>
    var flights: [CacheKey: Flight] = [:]
    var sharers = 0
  }

  private let budget: Int
  private let state: Monitor<State>

  init(budget: Int) {
    self.budget = budget
    state = Monitor(State(entries: LRUCache(budget: budget)))
  }

  var byteCount: Int { state.update { $0.entries.totalCost } }
  /// The requests that are waiting for another's render.
  var sharers: Int { state.update { $0.sharers } }

  /// `make` must read only from the source that it is given, which is `files` under watch.
  func result(for key: CacheKey, from files: any FileSource, make: (any FileSource) throws -> RenderedResponse) throws
    -> (rendered: RenderedResponse, source: Source)
  {
    let kept = state.update { $0.entries.value(for: key) }
    if let kept, kept.isCurrent(in: files) { return (kept.rendered, .hit) }

    let own = Flight(nil)
    let flight = state.update { state in
      let flight = state.flights[key] ?? own
      state.flights[key] = flight
      if flight !== own { state.sharers += 1 }
      return flight
    }
    if flight !== own {
      let outcome = flight.wait(until: { $0 != nil }, then: { $0 })
      state.update { $0.sharers -= 1 }
      // That render may have read a file just before it was saved, and this request have come just after.
      if let entry = try outcome?.get(), entry.isCurrent(in: files) { return (entry.rendered, .shared) }
      return (try make(files), .miss)
    }

    let watched = WatchedFiles(files)
    let outcome = Result { Entry(try make(watched), from: watched.record) }
    state.update { state in
      state.flights[key] = nil
      guard let entry = try? outcome.get() else { return }
      let cost = entry.byteCount + key.byteCount
      if cost <= budget / 4 { state.entries.insert(entry, for: key, cost: cost) }
    }
    own.update { $0 = outcome }
    return (try outcome.get().rendered, .miss)
  }
}
