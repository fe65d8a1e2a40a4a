import RiffleCore

/// An ``LRUCache`` for threads. One makes a missing value outside the lock, and others that need the same one wait.
@usableFromInline
package final class SharedCache<Key: Hashable, Value>: Sendable {
  @usableFromInline let state: Monitor<(kept: LRUCache<Key, Value>, beingMade: Set<Key>)>

  @inlinable
  package init(budget: Int) { state = Monitor((LRUCache(budget: budget), [])) }

  /// A lower budget takes effect when the next value is kept.
  package func setBudget(_ budget: Int) { state.update { $0.kept.budget = budget } }

  /// The value for `key`. If `make` throws, nothing is kept, and the next caller tries for itself.
  ///
  /// `cancellation` ends the wait for a thread that does other work, and so would not stop along with this one.
  @inlinable
  package func value(
    for key: Key, cancellation: Cancellation = Cancellation(), cost: (Value) -> Int = { _ in 1 },
    make: () throws -> Value
  ) throws -> Value {
    let kept = try state.wait(cancellation: cancellation) {
      !$0.beingMade.contains(key)
    } then: { state in
      let kept: Value? = state.kept.value(for: key)
      if kept == nil { state.beingMade.insert(key) }
      return kept
    }
    if let kept { return kept }
    defer { state.update { $0.beingMade.remove(key) } }
    let value = try make()
    state.update { $0.kept.insert(value, for: key, cost: cost(value)) }
    return value
  }
}

/// For a cache whose costs are bytes.
extension SharedCache: ReclaimableCache {
  package var byteCount: Int { state.update { $0.kept.totalCost } }
  package func removeAll() { state.update { $0.kept.removeAll() } }
}
