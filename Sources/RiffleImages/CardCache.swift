import RiffleCore
import RiffleSystem

/// A cache whose budget grows to hold the pictures of one card, and shrinks again once such cards stop coming.
///
/// With a fixed budget, a card that needs more would push out its own pictures, and every row would decode them again.
final class CardCache<Key: Hashable, Value>: Sendable {
  /// What one card has taken from the cache so far.
  struct Usage {
    fileprivate var keys = Set<Key>()
    fileprivate var cost = 0
  }

  /// How many smaller cards may follow the largest before its room is given up.
  private static var memory: Int { 32 }

  private let cache: SharedCache<Key, Value>
  private let leastBudget: Int
  private let largestCard = Monitor((cost: 0, age: 0))

  init(leastBudget: Int) {
    (cache, self.leastBudget) = (SharedCache(budget: leastBudget), leastBudget)
    MemoryBudget.process.add(cache)
  }

  func value(
    for key: Key, usage: inout Usage, cancellation: Cancellation, cost: (Value) -> Int, make: () throws -> Value
  ) throws -> Value {
    let value = try cache.value(for: key, cancellation: cancellation, cost: cost) {
      let value = try make()
      // The room has to be there before the value goes in.
      count(key, costing: cost(value), in: &usage)
      return value
    }
    count(key, costing: cost(value), in: &usage)
    return value
  }

  private func count(_ key: Key, costing cost: Int, in usage: inout Usage) {
    guard usage.keys.insert(key).inserted else { return }
    usage.cost += cost
    let (total, isNewCard) = (usage.cost, usage.keys.count == 1)
    largestCard.update { largest in
      if isNewCard { largest.age += 1 }
      guard total >= largest.cost || largest.age > Self.memory else { return }
      // The canvas counts as a card of its own, so there is room for two, and for what a full cache clears at once.
      if total != largest.cost { cache.setBudget(max(leastBudget, total * 8 / 3)) }
      largest = (total, 0)
    }
  }
}
