/// Things to do, each at a time. They come out earliest first, and those of one time in the order that they went in.
struct Agenda<Item> {
  private var heap: [(time: Double, number: Int, item: Item)] = []
  private var added = 0

  mutating func add(_ item: Item, at time: Double) {
    heap.append((time, added, item))
    added += 1
    var place = heap.count - 1
    while place > 0, comes(place, before: (place - 1) / 2) {
      heap.swapAt(place, (place - 1) / 2)
      place = (place - 1) / 2
    }
  }

  mutating func next() -> (time: Double, item: Item)? {
    guard !heap.isEmpty else { return nil }
    heap.swapAt(0, heap.count - 1)
    let first = heap.removeLast()
    var place = 0
    while case var child = 2 * place + 1, child < heap.count {
      if child + 1 < heap.count, comes(child + 1, before: child) { child += 1 }
      guard comes(child, before: place) else { break }
      heap.swapAt(child, place)
      place = child
    }
    return (first.time, first.item)
  }

  private func comes(_ a: Int, before b: Int) -> Bool {
    (heap[a].time, heap[a].number) < (heap[b].time, heap[b].number)
  }
}
