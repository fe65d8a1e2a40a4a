import RiffleCore
import RiffleMotion
import RiffleScene
import TestSupport
import Testing

struct RandomTimelineTests {
  private func step(using random: inout SeededRandom, nested: Bool = false) -> Step {
    let number: Double = [0, 1e-9, 0.3, 200, -1e9][Int.random(in: 0..<5, using: &random)]
    let index: Int? = [nil, nil, 0, 1, 2][Int.random(in: 0..<5, using: &random)]
    let flag = Bool.random(using: &random)
    let curve: Curve = flag ? .spring(damping: 0.01) : .bezier(x1: 1, y1: -100, x2: 0, y2: 100)
    let choices: [Step] = [
      .flip(card: index, curve: curve), .zoomFade(card: index, reverse: flag, curve: curve), .tap(card: index),
      .animate(card: index, x: number, scale: 0, opacity: 0.5, curve: curve), .swipe(.left, animated: flag),
      .swipe(.up, duration: abs(number), curve: curve), .drag(by: point(number, 0), release: flag, curve: curve),
      .drag(by: point(0, number), velocity: point(0, number * 1e-3 + 2000), duration: 0), .undo(animated: flag),
      .drag(path: [DragPoint(time: abs(number), x: 150, y: number)], release: flag), .shift(index ?? -1),
      .delete(positions: [index ?? 0]),
    ]
    if !nested, Int.random(in: 0..<3, using: &random) == 0 {
      return .together((0..<3).map { _ in step(using: &random, nested: true) })
    }
    return choices[Int.random(in: choices.indices, using: &random)]
  }

  @Test func anyTimelineIsRefusedOrGivesPosesThatCanBeDrawn() throws {
    var random = SeededRandom(seed: 3)
    let arrangements = [Arrangement.single, .stack(), stack { ($0.visible, $0.offset) = (3, point(5, 5)) }]
    var played = 0
    for round in 0..<1500 {
      let timeline = (0..<5).map { _ in step(using: &random) }
      guard let playback = try? play(timeline, arrangements[round % 3], count: 5) else { continue }
      played += 1
      for time in [0, 0.05, 0.3, 0.45, 0.9, 1.3, 2, playback.duration / 2, playback.duration] {
        let poses = try playback.state(at: time).poses
        let isDrawable = poses.allSatisfy {
          ($0.center.length + $0.scale + $0.rotation + ($0.turn?.angle ?? 0)).isFinite && $0.scale >= 0
            && ($0.overlays.values + [$0.opacity]).allSatisfy((0...1).contains)
        }
        try #require(isDrawable && Set(poses.map(\.source)).count == poses.count, "round \(round) at \(time)")
      }
      let remaining = playback.ending.remaining.prefix([1, 2, 3][round % 3])
      try #require(try playback.shown(at: .infinity) == Array(remaining), "round \(round)")
    }
    #expect(played > 500)
  }
}
