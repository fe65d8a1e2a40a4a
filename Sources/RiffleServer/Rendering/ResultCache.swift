import RiffleCore
import RiffleSystem

/// Keeps recent results, and makes one render serve all who ask for the same thing while it runs.
final class ResultCache: ReclaimableCache {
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

  /// A render that is under way.
  private final class Flight: Sendable {
    let start = MonotonicClock.now
    let outcome = Monitor<Result<Entry, any Error>?>(nil)
  }

  private struct State {
    var entries: LRUCache<CacheKey, Entry>
    var flights: [CacheKey: Flight] = [:]
    /// How many other requests are waiting for each flight.
    var sharers: [ObjectIdentifier: Int] = [:]

    /// No request can join the flight from now on.
    mutating func close(_ flight: Flight, for key: CacheKey) { if flights[key] === flight { flights[key] = nil } }
  }

  /// It must read only from `files`, and may give up once `isAbandoned`.
  typealias Render = (_ files: any FileSource, _ isAbandoned: () -> Bool) throws -> RenderedResponse

  private let budget: Int
  private let state: Monitor<State>

  init(budget: Int) {
    self.budget = budget
    state = Monitor(State(entries: LRUCache(budget: budget)))
  }

  var byteCount: Int { state.update { $0.entries.totalCost } }
  /// The requests that are waiting for another's render.
  var sharers: Int { state.update { $0.sharers.values.reduce(0, +) } }

  func removeAll() { state.update { $0.entries.removeAll() } }

  func result(for key: CacheKey, from files: any FileSource, request: Request, render: Render) throws
    -> (rendered: RenderedResponse, source: Source)
  {
    let kept = state.update { $0.entries.value(for: key) }
    if let kept, kept.isCurrent(in: files) { return (kept.rendered, .hit) }
    // It goes round twice at most, since a second flight starts after the request came.
    while true {
      let own = Flight()
      let flight = state.update { state in
        let flight = state.flights[key] ?? own
        state.flights[key] = flight
        if flight !== own { state.sharers[ObjectIdentifier(flight), default: 0] += 1 }
        return flight
      }
      if flight === own { return (try lead(own, for: key, from: files, request: request, render: render), .miss) }
      // An earlier render may have read a file just before it was saved, and this request have come just after.
      let isRecent = flight.start >= request.arrival
      switch try share(flight, request: request) {
      case .success(let entry): if isRecent || entry.isCurrent(in: files) { return (entry.rendered, .shared) }
      case .failure(let error): if isRecent || (error as? RiffleError)?.kind != .input { throw error }
      }
    }
  }

  private func share(_ flight: Flight, request: Request) throws -> Result<Entry, any Error> {
    let id = ObjectIdentifier(flight)
    defer { state.update { $0.sharers[id] = $0.sharers[id].flatMap { $0 > 1 ? $0 - 1 : nil } } }
    while true {
      let outcome = flight.outcome.wait(timeout: RenderPool.abandonmentPoll, until: { $0 != nil }, then: { $0 })
      if let outcome { return outcome }
      if request.isAbandoned { throw Problem.abandoned }
    }
  }

  private func lead(_ flight: Flight, for key: CacheKey, from files: any FileSource, request: Request, render: Render)
    throws -> RenderedResponse
  {
    // The render goes on without its own client for as long as another waits for it.
    func isAbandoned() -> Bool {
      request.isAbandoned
        && state.update { state in
          guard state.sharers[ObjectIdentifier(flight)] == nil else { return false }
          state.close(flight, for: key)
          return true
        }
    }
    let watched = WatchedFiles(files)
    let outcome = Result { Entry(try render(watched, isAbandoned), from: watched.record) }
    state.update { state in
      state.close(flight, for: key)
      guard let entry = try? outcome.get() else { return }
      let cost = entry.byteCount + key.byteCount
      if cost <= budget / 4 { state.entries.insert(entry, for: key, cost: cost) }
    }
    flight.outcome.update { $0 = outcome }
    return try outcome.get().rendered
  }
}
