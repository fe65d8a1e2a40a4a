/// A card as a stack knows it. Edits change its `index`, and never its `id`.
package struct CardEntry: Sendable {
  var index: Int
  var id: Int
}

/// A list of cards kept as runs of consecutive ones, so that its cost follows its edits and not its length.
struct CardRuns: Sendable {
  struct Run: Sendable {
    var index: Int
    var id: Int
    var count: Int

    func part(_ offsets: Range<Int>, movedBy change: Int = 0) -> Run {
      Run(index: index + offsets.lowerBound + change, id: id + offsets.lowerBound, count: offsets.count)
    }
  }

  private(set) var runs: [Run] = []
  private(set) var count = 0

  var first: CardEntry? { runs.first.map { CardEntry(index: $0.index, id: $0.id) } }

  mutating func append(_ run: Run) {
    guard run.count > 0 else { return }
    count += run.count
    if let last = runs.last, last.index + last.count == run.index, last.id + last.count == run.id {
      runs[runs.count - 1].count += run.count
    } else {
      runs.append(run)
    }
  }

  mutating func append(_ entry: CardEntry) { append(Run(index: entry.index, id: entry.id, count: 1)) }

  static func + (front: CardRuns, back: CardRuns) -> CardRuns { back.runs.reduce(into: front) { $0.append($1) } }

  /// The cards before `position`, and the rest.
  func split(at position: Int) -> (front: CardRuns, back: CardRuns) {
    var (front, back) = (CardRuns(), CardRuns())
    for run in runs {
      let taken = min(run.count, position - front.count)
      front.append(run.part(0..<taken))
      back.append(run.part(taken..<run.count))
    }
    return (front, back)
  }

  func prefix(_ length: Int) -> [CardEntry] {
    var entries: [CardEntry] = []
    for run in runs {
      guard entries.count < length else { break }
      for offset in 0..<min(run.count, length - entries.count) {
        entries.append(CardEntry(index: run.index + offset, id: run.id + offset))
      }
    }
    return entries
  }

  /// The indices at `positions`, which ascend and are in range.
  func indices(atPositions positions: [Int]) -> [Int] {
    var (run, passed) = (0, 0)
    return positions.map { position in
      while position >= passed + runs[run].count {
        passed += runs[run].count
        run += 1
      }
      return runs[run].index + position - passed
    }
  }

  /// The list once a new card has gone in before each of the old indices in `gaps`, which ascend.
  func raised(over gaps: [Int]) -> CardRuns {
    runs.reduce(into: CardRuns()) { result, run in
      var (passed, start) = (gaps.count(below: run.index + 1), 0)
      while passed < gaps.count, gaps[passed] < run.index + run.count {
        result.append(run.part(start..<gaps[passed] - run.index, movedBy: passed))
        start = gaps[passed] - run.index
        passed += 1
      }
      result.append(run.part(start..<run.count, movedBy: passed))
    }
  }

  /// The list without the cards at `indices`, which ascend, and with those above them lowered.
  func removing(_ indices: [Int]) -> CardRuns {
    runs.reduce(into: CardRuns()) { result, run in
      var (passed, start) = (indices.count(below: run.index), 0)
      while passed < indices.count, indices[passed] < run.index + run.count {
        result.append(run.part(start..<indices[passed] - run.index, movedBy: -passed))
        start = indices[passed] - run.index + 1
        passed += 1
      }
      result.append(run.part(start..<run.count, movedBy: -passed))
    }
  }
}
