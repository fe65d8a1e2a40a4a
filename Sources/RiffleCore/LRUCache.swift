/// A cache with a budget, which forgets what was used longest ago. It is not locked.
package struct LRUCache<Key: Hashable, Value> {
  private struct Entry {
    var value: Value
    var cost: Int
    var lastUse: Int
  }

  private var entries: [Key: Entry] = [:]
  private var clock = 0
  private let budget: Int
  package private(set) var totalCost = 0

  package init(budget: Int) { self.budget = budget }

  package mutating func value(for key: Key) -> Value? {
    guard let index = entries.index(forKey: key) else { return nil }
    clock += 1
    entries.values[index].lastUse = clock
    return entries.values[index].value
  }

  /// Stores `value`. The newest entry is always kept, even if it alone is over the budget.
  package mutating func insert(_ value: Value, for key: Key, cost: Int = 1) {
    clock += 1
    totalCost += cost - (entries.updateValue(Entry(value: value, cost: cost, lastUse: clock), forKey: key)?.cost ?? 0)
    guard totalCost > budget else { return }
    // Making room for several entries at once spreads the cost of sorting.
    let uses = entries.map { (key: $0.key, time: $0.value.lastUse) }
    for use in uses.sorted(by: { $0.time < $1.time }).dropLast() {
      guard totalCost > budget - budget / 4 else { break }
      totalCost -= entries.removeValue(forKey: use.key)?.cost ?? 0
    }
  }
}
