import RiffleCore

/// A cache that gives its memory up when work needs the room.
package protocol ReclaimableCache: AnyObject, Sendable {
  var byteCount: Int { get }
  func removeAll()
}

/// Shares an amount of memory between work, which reserves what it expects to need, and caches, which get the rest.
package final class MemoryBudget: Sendable {
  package enum Use: String, Sendable, CaseIterable {
    case renders, decoding, bodies, answers
  }

  /// Room in the budget. It is given back when the last reference goes.
  package final class Reservation: Sendable {
    fileprivate let budget: MemoryBudget
    fileprivate let use: Use
    fileprivate let bytes: Int

    fileprivate init(_ bytes: Int, for use: Use, in budget: MemoryBudget) {
      (self.budget, self.use, self.bytes) = (budget, use, bytes)
    }

    deinit { budget.state.update { $0.release(bytes, from: use) } }
  }

  private struct WeakCache {
    weak var cache: (any ReclaimableCache)?
  }

  private struct State {
    var total: Int
    var reserved: [Use: Int] = [:]
    var largeCounts: [Use: Int] = [:]
    var waiting: [(ticket: Int, use: Use)] = []
    var lastTicket = 0
    var caches: [WeakCache] = []
    /// What has been released since free memory was last handed back to the system.
    var unreturned = 0
    var lastReturn = -Double.infinity

    var free: Int { total - reserved.values.reduce(0, +) }

    func isLarge(_ bytes: Int) -> Bool { bytes > total / 16 }

    func admits(_ bytes: Int, for use: Use, ticket: Int) -> Bool {
      if waiting.first(where: { $0.use == use })?.ticket == ticket { return bytes <= free || reserved[use] ?? 0 == 0 }
      // Small work passes the line, but only while the first in it would have to wait for large work anyway.
      return bytes <= free && !isLarge(bytes) && largeCounts[use] ?? 0 > 0
    }

    mutating func take(_ bytes: Int, for use: Use) {
      reserved[use, default: 0] += bytes
      if isLarge(bytes) { largeCounts[use, default: 0] += 1 }
    }

    mutating func release(_ bytes: Int, from use: Use) {
      reserved[use, default: 0] -= bytes
      if isLarge(bytes) { largeCounts[use, default: 0] -= 1 }
      unreturned = min(total, unreturned + bytes)
    }
  }

  /// The budget that all renders and caches of this process share.
  package static let process = MemoryBudget(total: SystemMemory.defaultBudget)

  /// What work throws when it is stopped while it waits for room.
  package static let noRoom = RiffleError(
    .interrupted, [Diagnostic(.error, "the work was stopped while it waited for memory")])

  private let state: Monitor<State>

  package init(total: Int) { state = Monitor(State(total: total)) }

  /// In bytes. Set it before any work starts.
  package var total: Int {
    get { state.update { $0.total } }
    set { state.update { $0.total = newValue } }
  }

  package func reserved(for use: Use) -> Int { state.update { $0.reserved[use] ?? 0 } }
  package var cachedBytes: Int { caches.map(\.byteCount).reduce(0, +) }
  /// How many are waiting for room.
  package var waitingCount: Int { state.update { $0.waiting.count } }

  /// Counts a cache for as long as it lives. It must not use the budget while it holds its own lock.
  package func add(_ cache: any ReclaimableCache) {
    state.update { $0.caches = $0.caches.filter { $0.cache != nil } + [WeakCache(cache: cache)] }
  }

  /// Waits its turn for room. Work that is alone in its use is let in whatever its size, so none waits for ever.
  package func reserve(_ bytes: Int, for use: Use, cancellation: Cancellation) throws -> Reservation {
    try cancellation.check()
    let ticket = state.update { state in
      state.lastTicket += 1
      state.waiting.append((state.lastTicket, use))
      return state.lastTicket
    }
    do {
      try state.wait(cancellation: cancellation) {
        $0.admits(bytes, for: use, ticket: ticket)
      } then: { state in
        state.waiting.removeAll { $0.ticket == ticket }
        state.take(bytes, for: use)
      }
    } catch {
      state.update { $0.waiting.removeAll { $0.ticket == ticket } }
      throw Self.noRoom
    }
    reclaim()
    return Reservation(bytes, for: use, in: self)
  }

  /// Room for bytes that cannot wait, or nil if there is none. All of this use together stay within `share`.
  ///
  /// `earlier` is what the same holder has already, and is about to give up for the result.
  package func reserveNow(_ bytes: Int, for use: Use, share: Int, replacing earlier: Reservation? = nil) -> Reservation?
  {
    let isGranted = state.update { state in
      let own = earlier?.bytes ?? 0
      let others = (state.reserved[use] ?? 0) - own
      // The last quarter is kept for small ones, so that a few stalled clients cannot shut out the rest. And an
      // eighth is there even while one huge render has taken the whole budget.
      let most = bytes > 1 << 20 ? share - share / 4 : share
      guard others == 0 || others + bytes <= most && (bytes - own <= state.free || others + bytes <= share / 8) else {
        return false
      }
      state.take(bytes, for: use)
      return true
    }
    guard isGranted else { return nil }
    if bytes > 1 << 20 { reclaim() }
    return Reservation(bytes, for: use, in: self)
  }

  /// Hands free memory back to the system if much has been released, at most twice a second.
  ///
  /// A process that lives on calls it as it idles.
  package func returnFreedMemory() {
    returnFreedMemory(if: { $0.unreturned >= min(64 << 20, $0.total / 8) && MonotonicClock.now - $0.lastReturn > 0.5 })
  }

  private var caches: [any ReclaimableCache] { state.update { $0.caches.compactMap(\.cache) } }

  /// Empties caches, the largest first, until they fit beside what is reserved.
  private func reclaim() {
    let (sizes, free) = (caches.map { (cache: $0, bytes: $0.byteCount) }, state.update { $0.free })
    var cached = sizes.map(\.bytes).reduce(0, +)
    // A tiny cache frees nothing worth the time to fill it again.
    for (cache, bytes) in sizes.sorted(by: { $0.bytes > $1.bytes }) where cached > free && bytes > 1 << 20 {
      cache.removeAll()
      cached -= bytes
      state.update { $0.unreturned += bytes }
    }
    // What `malloc` keeps of freed blocks is resident too, which matters once the budget is nearly spent.
    returnFreedMemory(if: { $0.unreturned >= $0.total / 8 && $0.free - cached < $0.total / 4 })
  }

  private func returnFreedMemory(if isDue: (State) -> Bool) {
    let isDue = state.update { state in
      guard isDue(state) else { return false }
      (state.unreturned, state.lastReturn) = (0, MonotonicClock.now)
      return true
    }
    if isDue { ChildProcess.returnFreedMemory() }
  }
}
