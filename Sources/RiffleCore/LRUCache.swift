/// A cache with a budget, which forgets what was used longest ago. It is not locked.
///
/// It is looked in for every glyph, so it is inlinable: unspecialised generic code takes several times as long.
@usableFromInline
package struct LRUCache<Key: Hashable, Value> {
  @usableFromInline typealias Entry = (value: Value, cost: Int, lastUse: Int)

  @usableFromInline var entries: [Key: Entry] = [:]
  @usableFromInline var clock = 0
  /// A lower one takes effect at the next insertion.
  @usableFromInline package var budget: Int
  @usableFromInline var spent = 0

  package var totalCost: Int { spent }

  @inlinable
  package init(budget: Int) { self.budget = budget }

  package mutating func removeAll() { (entries, spent) = ([:], 0) }

  @inlinable
  package mutating func value(for key: Key) -> Value? {
    guard let index = entries.index(forKey: key) else { return nil }
    clock += 1
    entries.values[index].lastUse = clock
    return entries.values[index].value
  }

  /// Stores `value`. The newest entry is always kept, even if it alone is over the budget.
  @inlinable
  package mutating func insert(_ value: Value, for key: Key, cost: Int = 1) {
    clock += 1
    spent += cost - (entries.updateValue((value: value, cost: cost, lastUse: clock), forKey: key)?.cost ?? 0)
    guard spent > budget else { return }
    // Making room for several entries at once spreads the cost of sorting.
    let uses = entries.map { (key: $0.key, time: $0.value.lastUse) }
    for use in uses.sorted(by: { $0.time < $1.time }).dropLast() {
      guard spent > budget - budget / 4 else { break }
      spent -= entries.removeValue(forKey: use.key)?.cost ?? 0
    }
  }
}
