/// Every change that a timeline makes to one value, in time order. The value is up to four numbers.
struct Track: Sendable {
  private struct Move {
    var from: SIMD4<Double>
    var to: SIMD4<Double>
    var timing: Timing
  }

  private let resting: SIMD4<Double>
  private var moves: [Move] = []

  init(resting: SIMD4<Double>) { self.resting = resting }

  /// Adds a change. A nil end is the present value. False if the change before it has not ended by then.
  mutating func add(from: SIMD4<Double>?, to: SIMD4<Double>?, _ timing: Timing) -> Bool {
    if let last = moves.last, !timing.start.hasReached(last.timing.end) { return false }
    let present = moves.last?.to ?? resting
    moves.append(Move(from: from ?? present, to: to ?? present, timing: timing))
    return true
  }

  /// When each change ends.
  var ends: [Double] { moves.map(\.timing.end) }

  /// Before the first change, the value is the one that it starts from.
  func value(at time: Double) -> SIMD4<Double> {
    let begun = moves.countLeading { time.hasReached($0.timing.start) }
    guard begun > 0 else { return moves.first?.from ?? resting }
    let move = moves[begun - 1]
    let progress = move.timing.progress(at: time)
    return progress == 1 ? move.to : move.from + (move.to - move.from) * progress
  }
}
