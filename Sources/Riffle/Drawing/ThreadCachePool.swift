import Glibc

/// Lends each cache to one thread at a time. Those that are idle count against the memory budget.
final class ThreadCachePool: ReclaimableCache {
  /// While one exists, caches are kept whatever the size of their layers.
  final class LargeLayers {
    private let pool: ThreadCachePool

    fileprivate init(in pool: ThreadCachePool) {
      self.pool = pool
      pool.state.update { $0.batches += 1 }
    }

    deinit {
      pool.state.update { state in
        state.batches -= 1
        if state.batches == 0 { state.idle.removeAll { $0.cache.isLarge } }
      }
    }
  }

  private struct State {
    var idle: [(cache: ThreadCache, lastUser: pthread_t)] = []
    var batches = 0

    var byteCount: Int { idle.reduce(0) { $0 + $1.cache.byteCount } }
  }

  private let state = Monitor(State())

  init() { MemoryBudget.process.add(self) }

  var byteCount: Int { state.update { $0.byteCount } }
  func removeAll() { state.update { $0.idle = [] } }

  /// For a batch, whose next row is sure to be much like the last.
  func keepLargeLayers() -> LargeLayers { LargeLayers(in: self) }

  func use<Result>(_ body: (ThreadCache) throws -> Result) rethrows -> Result {
    let thread = pthread_self()
    // The one that this thread had last is still in its core's cache.
    let kept = state.update { state in
      (state.idle.lastIndex { $0.lastUser == thread } ?? state.idle.indices.last).map {
        state.idle.remove(at: $0).cache
      }
    }
    let cache = kept ?? ThreadCache()
    defer {
      let most = MemoryBudget.process.total / 2
      state.update { state in
        guard !cache.isLarge || state.batches > 0, state.byteCount + cache.byteCount <= most else { return }
        state.idle.append((cache, thread))
      }
    }
    return try body(cache)
  }
}
