import RiffleCore
import RiffleMotion
import RiffleScene
import RiffleViews
import TestSupport
import Testing

struct CardStackTests {
  @Test func cardsAreLoadedOnlyAsTheyComeIntoView() throws {
    let deck = Deck(100)
    let stack = try deck.makeStack()
    #expect(deck.asked == [0, 1])
    try stack.swipe(.left)
    try stack.shift(withDistance: 50)
    #expect(deck.asked == [0, 1, 2, 51, 52])
    #expect(stack.topCardIndex == 51 && stack.numberOfRemainingCards() == 99)
    #expect(stack.positionForCard(at: 1) == 49 && stack.indexForCard(atPosition: 49) == 1)
    #expect(stack.positionForCard(at: 0) == nil && stack.indexForCard(atPosition: 99) == nil)
    #expect(stack.card(forIndexAt: 52)?.row == 52 && stack.card(forIndexAt: 53) == nil)
  }

  @Test func gesturesAndCallsReportAlike() throws {
    let deck = Deck(2)
    let stack = try deck.makeStack()
    try stack.tap()
    try stack.drag(by: point(50, 0))
    try stack.drag(path: [DragPoint(time: 0.02, x: 0, y: -50)])
    try stack.undoLastSwipe()
    try stack.swipe(.left)
    try stack.swipe(.right, animated: false)
    try stack.swipe(.right)
    try stack.tap()
    #expect(deck.heard == ["select 0", "swipe 0 up", "undo 0 up", "swipe 0 left", "swipe 1 right", "all"])
  }

  @Test func theClockMovesOnlyWhenAsked() throws {
    let deck = Deck(5)
    let stack = try deck.makeStack()
    try stack.swipe(.right)
    #expect(stack.time == 0 && stack.isAnimating)
    try stack.advance(by: 0.35)
    expect(stack.visibleCards[0].center, near: 1232.409, 525)
    try stack.swipe(.left)
    expect(stack.time, near: 0.7)
    try stack.settle()
    expect(stack.time, near: 1.4)
    #expect(!stack.isAnimating && stack.visibleCards.map(\.index) == [2, 3])
    expectError("nan") { try stack.advance(by: .nan) }
  }

  @Test func aHeldCardCanBeLookedAtAndLetGo() throws {
    let deck = Deck(3)
    let stack = try deck.makeStack()
    try stack.drag(by: point(-75, 0), release: false)
    #expect(stack.isDragging)
    expect(stack.visibleCards[0].overlayOpacities[.left], near: 0.4)
    expect(stack.visibleCards[0].rotation, near: -1.8)
    expect(stack.visibleCards[1].scale, near: 0.96)
    try stack.endDrag(velocity: point(-2000, 0))
    try stack.endDrag()
    #expect(!stack.isDragging && deck.heard == ["swipe 0 left"])
    expect(stack.time, near: 0.4)
  }

  @Test func cardsAddedByTheDelegateKeepTheStackFromEmptying() throws {
    let deck = Deck(1)
    let stack = try deck.makeStack()
    deck.onSwipe = { [unowned deck] stack, index in
      deck.names = [7]
      try stack.reloadData()
      deck.names = [7, 8]
      try stack.appendCards(atIndices: [1])
    }
    try stack.swipe(.up)
    #expect(deck.heard == ["swipe 0 up"])
    #expect(stack.visibleCards.map(\.card.row) == [7, 8])
  }

  @Test func aCardThatTheDelegateDeletesFinishesItsFlight() throws {
    let deck = Deck(4)
    let stack = try deck.makeStack()
    deck.onSwipe = { [unowned deck] stack, index in
      deck.names.remove(at: index)
      try stack.deleteCards(atIndices: [index])
    }
    try stack.swipe(.right)
    try stack.advance(by: 0.28)
    #expect(stack.visibleCards.map(\.card.row) == [0, 1, 2])
    expect(stack.visibleCards[1].scale, near: 0.975)
    #expect(stack.swipedCards().isEmpty && stack.card(forIndexAt: 0)?.row == 1)
  }

  @Test func aDelegateThatSwipesHearsOfTheEndOnceAndCannotOverflow() throws {
    let (short, long) = (Deck(3), Deck(10_000))
    for deck in [short, long] { deck.onSwipe = { stack, _ in try stack.swipe(.up) } }
    try short.makeStack().swipe(.up)
    #expect(short.heard == ["swipe 0 up", "swipe 1 up", "swipe 2 up", "all"])
    expectError("nested more than 64") { try long.makeStack().swipe(.up) }
  }

  @Test func badCallsNameTheNumbersAndChangeNothing() throws {
    let deck = Deck(4)
    let stack = try deck.makeStack()
    try stack.swipe(.left)
    let before = stack.visibleCards
    expectError("index 4", "4 cards", "0 to 3") { try stack.deleteCards(atIndices: [0, 4]) }
    expectError("position 3", "3 cards remain", "0 to 2") { try stack.deleteCards(atPositions: [3]) }
    expectError("index 5", "0 to 4") { try stack.insertCard(atIndex: 5, position: 0) }
    expectError("position -1", "0 to 3") { try stack.insertCard(atIndex: 0, position: -1) }
    expectError("index 4 is given twice") { try stack.appendCards(atIndices: [4, 4]) }
    expectError("has 4 cards", "expects 6 (4 before, 2 added)") { try stack.appendCards(atIndices: [4, 5]) }
    expectError("nan") { try stack.drag(by: point(.nan, 0)) }
    deck.names = [0]
    expectError("has 1 card,", "expects 4") { try stack.swipe(.left) }
    #expect(stack.visibleCards == before && stack.time == 0)
    #expect(stack.remainingCards() == [1, 2, 3] && stack.swipedCards() == [0] && deck.heard.count == 1)
  }

  @Test func aCardThatCannotBeLoadedUndoesTheWholeDrag() throws {
    let deck = Deck(4)
    let stack = try deck.makeStack()
    stack.startRecording()
    deck.onLoad = { _, _ in throw CancellationError() }
    #expect(throws: CancellationError.self) { try stack.drag(by: point(400, 0)) }
    deck.onLoad = { stack, _ in try stack.shift() }
    expectError("the data source changed the stack") { try stack.swipe(.left) }
    #expect(stack.time == 0 && !stack.isDragging && stack.topCardIndex == 0 && deck.heard.isEmpty)
    #expect(try Playback(stack.scene, limits: Limits()).duration == 0)
  }

  @Test func settingTheDataSourceReloads() throws {
    let stack = try CardStack(size: canvas)
    var deck: Deck? = Deck(3)
    stack.dataSource = deck
    #expect(stack.remainingCards() == [0, 1, 2])
    deck = Deck(2)
    expectError("no data source", "weak") { try stack.swipe(.left) }
    deck?.onLoad = { _, _ in throw CancellationError() }
    stack.dataSource = deck
    #expect(throws: CancellationError.self) { try stack.swipe(.left) }
    deck?.onLoad = { _, _ in }
    try stack.swipe(.left)
    #expect(stack.remainingCards() == [1])
    withExtendedLifetime(deck) {}
  }

  @Test func theEndlessStackHoldsThreeCardsAfterAThousandSwipes() throws {
    let deck = EndlessDeck()
    let stack = try swipeAThousandCards(from: deck)
    #expect(stack.topCardIndex == 1000 && stack.numberOfRemainingCards() == 12)
    #expect(stack.heldCardCount == 3)
    #expect(stack.card(forIndexAt: 1000)?.content == View(.text(Text("Card 1001"))))
    try stack.settle()
    #expect(stack.heldCardCount == 2)
  }

  @Test func theGuideShowsTheExampleWordForWord() throws {
    let parts = try Manual.text(of: "Tests/RiffleMotionTests/EndlessStackExample.swift").split(
      separator: "below this line.\n")
    try #require(parts.count == 2)
    #expect(try Manual.text(of: "docs/stacks.md").contains("```swift\n\(parts[1])```"))
  }
}

struct RecordingTests {
  @Test func aRecordingEqualsTheSameTimeline() throws {
    let deck = Deck(4)
    var options = StackOptions()
    (options.visible, options.offset) = (3, point(0, 20))
    let stack = try deck.makeStack(options)
    stack.startRecording()
    try stack.advance(by: 0.2)
    try stack.drag(by: point(80, 10))
    try stack.drag(by: point(-300, 40), from: point(20, 800))
    try stack.undoLastSwipe()
    try stack.shift(withDistance: -1)
    try stack.swipe(.up)
    var recorded = stack.stopRecording()
    var written = Scene(size: canvas, cards: deck.names.map(card(named:)), arrangement: .stack(options))
    written.timeline = [
      .wait(0.2), .drag(by: point(80, 10)), .drag(by: point(-300, 40), from: point(20, 800)), .undo(), .shift(-1),
      .swipe(.up),
    ]
    (recorded.showTouches, written.showTouches) = (true, true)
    let (played, wanted) = (try Playback(recorded, limits: Limits()), try Playback(written, limits: Limits()))
    expect(played.duration, near: 3.35)
    for time in stride(from: 0, to: 3.5, by: 0.05) {
      var (state, model) = (try played.state(at: time), try wanted.state(at: time))
      for place in state.poses.indices { state.poses[place].source = 0 }
      for place in model.poses.indices { model.poses[place].source = 0 }
      #expect(state == model)
      #expect(try recorded.names(at: time) == written.names(at: time))
      #expect(played.report(at: time) == wanted.report(at: time))
    }
    #expect(!stack.isRecording && stack.heldCardCount == 4)
  }

  @Test func aRecordingCanStartLateAndOutliveAReload() throws {
    let deck = Deck(3)
    let stack = try deck.makeStack()
    try stack.swipe(.left)
    try stack.settle()
    stack.startRecording()
    try stack.swipe(.right)
    try stack.advance(by: 1)
    deck.names = [8, 9]
    try stack.reloadData()
    var scene = stack.scene
    scene.timeline.append(.wait(2))
    let playback = try Playback(scene, limits: Limits())
    expect(playback.duration, near: 3)
    #expect(playback.report(at: 0).swiped.map(\.index) == [0, 1])
    #expect(playback.ending.events.map(\.time) == [0] && playback.ending.remaining == [0, 1])
    #expect(try [0, 0.9, 1].map(scene.names) == [[1, 2], [2], [8, 9]])
  }

  @Test func aSnapshotIsAStillOfNow() throws {
    let deck = Deck(3)
    let stack = try deck.makeStack()
    try stack.swipe(.right)
    try stack.advance(by: 0.35)
    var snapshot = stack.snapshot
    expect(try Playback(stack.scene, limits: Limits()).duration, near: 0.35)
    try stack.settle()
    let playback = try Playback(snapshot, limits: Limits())
    #expect(snapshot.timeline.isEmpty && playback.duration == 0)
    expect(try playback.pose(at: 5).offset, near: 857.409, 0)
    #expect(try snapshot.names(at: 0) == [0, 1, 2])
    snapshot.timeline = [.flip()]
    expectError("a scene from a card stack") { try Playback(snapshot, limits: Limits()) }
  }
}
