import RiffleViews

extension Paragraph {
  /// The lines of a block as `textWrap` would have them. `lines` are each as full as they can be.
  ///
  /// The bounds and the weights are Chromium's, so that a title breaks where it does in a browser.
  func evened(_ lines: [Line], limit: Double) -> [Line] {
    guard lines.count > 1, let last = lines.last, !lines.contains(where: \.splitsWord) else { return lines }
    switch style.textWrap {
    case .balance where lines.count <= 6:
      return leastRagged(lines[...], limit: limit, countsLastLine: true) ?? lines
    case .pretty where last.width < limit / 3 && !last.range.dropFirst().contains { breaks[$0] == .betweenWords }:
      return leastRagged(lines.suffix(4), limit: limit, countsLastLine: false).map { lines.dropLast(4) + $0 } ?? lines
    default: return lines
    }
  }

  /// The same words on as many lines, with the least sum of the squares of the room that is left on each.
  private func leastRagged(_ lines: ArraySlice<Line>, limit: Double, countsLastLine: Bool) -> [Line]? {
    guard let first = lines.first, let last = lines.last else { return nil }
    let whole = first.range.lowerBound..<last.range.upperBound
    let places = [whole.lowerBound] + whole.dropFirst().filter { breaks[$0] == .betweenWords } + [whole.upperBound]
    // The search is quadratic, and no text with more words than this has lines worth evening.
    guard places.count <= 500 else { return nil }
    let (end, loneWordCost) = (places.count - 1, places.count >= 4 ? 10_000.0 : 0)
    // For each number of lines, the best way to reach each place.
    var best = [[(cost: Double, from: Int)]](
      repeating: Array(repeating: (.infinity, 0), count: places.count), count: lines.count + 1)
    best[0][0].cost = 0
    for to in 1...end {
      for from in (0..<to).reversed() {
        let room = limit - width(ofLine: places[from]..<places[to], endsBlock: to == end)
        if room < -Self.slack, from < to - 1 { break }
        var cost = to == end && !countsLastLine ? 0 : room * room
        if to == end, from == end - 1 { cost += countsLastLine ? loneWordCost : 5 * loneWordCost }
        for count in 1...lines.count where best[count - 1][from].cost + cost <= best[count][to].cost {
          best[count][to] = (best[count - 1][from].cost + cost, from)
        }
      }
    }
    guard best[lines.count][end].cost.isFinite else { return nil }
    var (evened, to) = ([Line](), end)
    for count in (1...lines.count).reversed() {
      let from = best[count][to].from
      evened.append(line(places[from]..<places[to], isRightToLeft: first.isRightToLeft, endsBlock: to == end))
      to = from
    }
    return evened.reversed()
  }
}
