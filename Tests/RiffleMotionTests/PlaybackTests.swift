import RiffleCore
import RiffleMotion
import RiffleScene
import RiffleSystem
import Testing

struct ArrangementTests {
  private func frames(_ arrangement: Arrangement, count: Int = 4, of sample: Card) throws -> [Rect] {
    try play([], arrangement, count: count, of: sample).state(at: 0).poses.map {
      Rect(center: $0.center, size: $0.size)
    }
  }

  @Test func aCardIsCentredOrFillsItsRoom() throws {
    #expect(try frames(.single, of: card()) == [Rect(x: 75, y: 105, width: 600, height: 840)])
    #expect(try frames(.single, of: Card(width: 50)) == [Rect(x: 350, y: 0, width: 50, height: 1050)])
    #expect(try frames(.stack(), of: Card())[0] == Rect(x: 10, y: 10, width: 730, height: 1030))
    let lopsided = stack { $0.insets = Insets(top: 50, left: 30) }
    #expect(try frames(lopsided, of: Card())[0] == Rect(x: 30, y: 50, width: 720, height: 1000))
  }

  @Test func aStackShowsItsDepth() throws {
    #expect(try play([]).state(at: 0).poses.map(\.scale) == [1, 0.95])
    let playback = try play([.swipe(.left)], .stack(StackOptions(visible: 3, scale: 0.9, offset: point(0, 30))))
    #expect(try playback.state(at: 9).poses.map(\.scale) == [1, 0.9, 0.9])
    #expect(try playback.state(at: 9).poses.map(\.offset.y) == [0, 30, 60])
    expect(try playback.pose(2, at: 0.28).offset, near: 0, 45)
  }

  @Test func aGridFillsRowsAndIsCentred() throws {
    let shared = try frames(.grid(GridOptions(gap: 10)), of: Card())
    #expect(shared[0] == Rect(x: 10, y: 10, width: 360, height: 510))
    #expect(shared[3] == Rect(x: 380, y: 530, width: 360, height: 510))
    let sized = try frames(.grid(GridOptions(columns: 3, gap: 20)), count: 5, of: Card(width: 100, height: 200))
    #expect(
      sized.map(\.origin) == [point(205, 315), point(325, 315), point(445, 315), point(205, 535), point(325, 535)])
    // Two by two cards of 600 × 840, with gaps and insets of 16.
    let message = "the grid is larger than the canvas: its 4 cards need 1248 × 1728, and 750 × 1050 has room for 1"
    #expect(try play([], .grid()).warnings.map(\.message) == [message])
  }

  @Test func aGridLiesWithinItsInsets() throws {
    let grid = Arrangement.grid(GridOptions(gap: 10, insets: Insets(top: 240, left: 40)))
    let shared = try frames(grid, of: Card())
    #expect(shared[0] == Rect(x: 40, y: 240, width: 350, height: 400))
    #expect(shared[3] == Rect(x: 400, y: 650, width: 350, height: 400))
    #expect(try frames(grid, of: Card(width: 100, height: 200))[0].origin == point(290, 440))
    #expect(try play([], grid, of: Card(width: 100, height: 420)).warnings.count == 1)
    expectError("insets", "no room") { try play([], .grid(GridOptions(insets: 400)), of: Card()) }
    expectError("an inset of the grid is -1") { try play([], .grid(GridOptions(insets: Insets(-1)))) }
  }

  @Test func aSceneMayHaveNoCards() throws {
    for arrangement in [Arrangement.single, .stack(), .grid()] {
      let playback = try Playback(Scene(size: canvas, arrangement: arrangement, timeline: [.flip()]), limits: Limits())
      #expect(try playback.shown(at: 0).isEmpty && playback.warnings.count == 1)
    }
  }

  @Test func aMillionCardsAreNotLoaded() throws {
    let asked = Monitor([Int]())
    var scene = Scene(size: canvas, arrangement: .stack(), timeline: [.swipe(.up), .shift(-1), .delete(indices: [5])])
    scene.cards = CardList(count: 1_000_000) { source in
      asked.update { $0.append(source) }
      return card()
    }
    let poses = try Playback(scene, limits: Limits()).state(at: 9).poses
    #expect(poses.map(\.source) == [999_999, 1] && poses.map(\.index) == [999_998, 1])
    #expect(asked.value == [0, 1, 2, 999_999])
  }
}

struct EditStepTests {
  @Test func editsRenumberTheHistoryToo() throws {
    var scene = Scene(size: canvas, cards: (0..<3).map(card(named:)), arrangement: .stack())
    scene.timeline = [.swipe(.left, animated: false), .wait(1)]
    scene.insertCard(card(named: 7), atIndex: 0, position: 1)
    scene.timeline.append(.wait(1))
    scene.appendCards([card(named: 8), card(named: 9)])
    scene.timeline += [.wait(1), .delete(positions: [0, 2]), .wait(1), .delete(indices: [1, 0])]
    let playback = try Playback(scene, limits: Limits())
    let reports = [1, 2, 3, 4].map(playback.report)
    #expect(reports.map(\.remaining) == [[2, 0, 3], [2, 0, 3, 4, 5], [0, 2, 3], [0, 1]])
    #expect(reports.map { $0.swiped.map(\.index) } == [[1], [1], [1], []])
    #expect(try [0, 1, 3, 4].map(scene.names) == [[1, 2], [1, 7], [7, 8], [8, 9]])
  }

  @Test func anEditWithADurationIsAnimated() throws {
    expect(try play([Step(DeleteStep.positions([0]), duration: 1)]).pose(0, at: 0.5).scale, near: 0.975)
  }
}

struct BadInputTests {
  @Test func anErrorIsAtItsStepAndNamesTheNumbers() {
    var step = Step.flip(card: 7)
    step.location = FileLocation(file: "a.yaml", line: 12, column: 5)
    expectError("a.yaml:12:5: error: there is no card 7: 4 cards exist", "0 to 3") { try play([.together([step])]) }
    expectError("position 3", "3 cards remain") { try play([.swipe(.up), .delete(positions: [3])]) }
    expectError("no card \(Int.min)") { try play([.tap(card: .min)], .grid()) }
    expectError("is 601", "0 to 600") { try play([.drag(by: .zero, from: point(601, 0))]) }
    expectError("300", "pullBack") { try play([.flip(perspective: 300, pullBack: false)]) }
    expectError("path is empty") { try play([.drag(path: [])]) }
    expectError("time 1 to time 1") { try play([.drag(path: [1, 1].map { DragPoint(time: $0, x: 0, y: 0) })]) }
    expectError("another scene") { try play([Step(AppendStep(addedSources: [0]))]) }
  }

  @Test func stepsMustSuitTheArrangement() {
    for step in [Step.swipe(.left), .drag(by: .zero), .undo(), .shift(), .delete(indices: [0])] {
      expectError("arrange: stack") { try play([step], .grid()) }
    }
    expectError("arrange: stack") { try play([.delete(indices: [0])], .single) }
    expectError("2 cards") { try Playback(Scene(size: canvas, cards: [Card(), Card()]), limits: Limits()) }
    expectError("no room") { try play([], stack { $0.insets = 400 }, of: Card()) }
    expectError("no room") { try play([], .grid(GridOptions(gap: 400)), of: Card()) }
    expectError("visible is 0") { try play([], stack { $0.visible = 0 }) }
    expectError("columns is 0") { try play([], .grid(GridOptions(columns: 0))) }
  }

  @Test(arguments: [Double.nan, .infinity, -.infinity, 1e300, -1e300])
  func wildNumbersAreErrors(value: Double) {
    let wild = point(0, value)
    let steps: [Step] = [
      .wait(value), .flip(perspective: value), .flip(shade: value), .zoomFade(curve: .spring(damping: value)),
      .tap(curve: .bezier(x1: 0, y1: value, x2: 1, y2: 1)), .undo(curve: .bezier(x1: value, y1: 0, x2: 1, y2: 1)),
      .drag(by: wild), .drag(by: .zero, from: wild), .drag(by: .zero, velocity: wild),
      .drag(path: [DragPoint(time: value, x: 0, y: 0)]), .drag(path: [DragPoint(time: 1, x: value, y: 0)]),
      .animate(x: value), .animate(y: value), .animate(scale: value), .animate(rotate: value), .animate(opacity: value),
    ]
    for step in steps { expectError("out of range") { try play([step]) } }
    let ofCards: [(inout Card) -> Void] = [
      { $0.width = value }, { $0.height = value }, { $0.footerHeight = .points(value) },
      { $0.footerHeight = .percent(value) },
      { $0.animationOptions.minimumSwipeDistance = value },
    ]
    for change in ofCards { expectError("out of range") { try play([], of: card(change)) } }
    let options: [WritableKeyPath<CardAnimationOptions, Double>] = [
      \.maximumRotationAngle, \.minimumSwipeSpeed, \.relativeSwipeOverlayFadeDuration, \.resetSpringDamping,
      \.relativeReverseSwipeOverlayFadeDuration, \.totalResetDuration, \.totalReverseSwipeDuration,
      \.totalSwipeDuration,
    ]
    for option in options {
      expectError("out of range") { try play([], of: card { $0.animationOptions[keyPath: option] = value }) }
    }
    let ofStacks: [(inout StackOptions) -> Void] = [
      { $0.scale = value }, { $0.offset = wild }, { $0.insets.left = value }, { $0.animation.shiftDuration = value },
      { $0.animation.resetDuration = value }, { $0.animation.swipeDuration = value },
      { $0.animation.undoDuration = value },
    ]
    for change in ofStacks { expectError("out of range") { try play([], stack(change)) } }
    expectError("gap") { try play([], .grid(GridOptions(gap: value))) }
    expectError("canvas") { try Playback(Scene(size: Size(width: value, height: 1)), limits: Limits()) }
  }

  @Test func aTimeBeforeTheStartIsAnError() {
    for time in [-1, Double.nan] { expectError("the time") { try play([]).state(at: time) } }
  }

  @Test func timelinesCannotNestOrMultiplyWithoutEnd() {
    let deep = (0..<65).reduce(Step.wait(1)) { inner, _ in .together([inner]) }
    expectError("64 levels", "the `limit-nesting` option") { try play([deep]) }
    let wide = (0..<60).reduce(Step.wait(1)) { inner, _ in .together([inner, inner]) }
    expectError("100,000 steps") { try play([wide]) }
  }
}
