import RiffleCore
import RiffleMotion

/// A stack of cards that can be swiped, dragged and edited without a screen, on a clock that only its caller moves.
///
/// An *index* is a card's place in the data source. A *position* is its place among the cards that remain, where 0 is
/// the top. A call that the stack cannot carry out throws a `RiffleError`, and leaves the stack as it was.
///
/// Use a stack from one thread at a time. Its ``scene`` and ``snapshot`` are values, and can go anywhere.
public final class CardStack {
  /// A change to the animator, made at one moment.
  typealias Change = (inout Animator) throws -> Void

  /// How deep delegate calls may nest, well short of where a thread's stack would run out.
  private static let maximumEventDepth = 64

  /// The size of the canvas that the stack fills, in points.
  public let size: Size
  /// How the stack looks.
  public let options: StackOptions
  /// What hears of taps, swipes and undos. The stack does not keep it alive.
  public weak var delegate: (any CardStackDelegate)?
  /// Where the cards come from. The stack does not keep it alive.
  ///
  /// Setting it reloads the stack. If that fails, the next call that changes the stack tries again, and throws.
  public weak var dataSource: (any CardStackDataSource)? {
    didSet {
      needsReload = true
      try? reloadData()
    }
  }

  private(set) var animator: Animator
  /// The cards on the canvas, by the `source` of their poses. Each load takes a new number.
  private(set) var loaded: [Int: Card] = [:]
  var recorder: Recorder?
  private var loadCount = 0
  private var needsReload = false
  private var isChanging = false
  private var eventDepth = 0
  /// Whether the latest swipe has yet to be followed by the check for an empty stack.
  private var owesEmptyCheck = false

  /// Creates a stack that fills a canvas of `size`, and loads its first cards if it has a data source.
  public init(
    size: Size, options: StackOptions = StackOptions(), dataSource: (any CardStackDataSource)? = nil,
    delegate: (any CardStackDelegate)? = nil
  ) throws {
    self.size = size
    self.options = options
    self.dataSource = dataSource
    self.delegate = delegate
    animator = try Animator(canvas: size, arrangement: .stack(options)) { _, _ in throw Self.noDataSource }
    animator.load = { [unowned self] index, _ in try load(index) }
    try reloadData()
  }

  /// Forgets every swipe and shift, and starts again from the data source's first card.
  public func reloadData() throws {
    try commit([{ try $0.deal(self.dataSource?.numberOfCards(in: self) ?? 0) }])
    needsReload = false
  }

  /// Makes `changes` one after another, all or none, then tells the delegate. `edit` is one that they include.
  func perform(_ changes: [Change], including edit: StackOrder.Edit? = nil) throws {
    if needsReload { try reloadData() }
    try commit([{ try self.checkCount(of: $0.order, after: edit) }] + changes)
  }

  /// Makes `changes` on a copy of the animator, which replaces the animator only if none of them throws.
  func commit(_ changes: [Change]) throws {
    guard !isChanging else {
      throw RiffleError.input(
        "the data source changed the stack while the stack was asking it", remedy: "make changes from the delegate")
    }
    guard eventDepth <= Self.maximumEventDepth else {
      throw RiffleError.input(
        "the delegate's calls are nested more than \(Self.maximumEventDepth) deep",
        remedy: "swipe in a loop, not from inside the event of the swipe before")
    }
    for event in try apply(changes) { try tellDelegate(event) }
  }

  private func apply(_ changes: [Change]) throws -> [StackEvent] {
    isChanging = true
    defer {
      isChanging = false
      let needed = Set(animator.state.sources)
      loaded = loaded.filter { needed.contains($0.key) }
    }
    var next = animator
    let results = try changes.map { change in
      try change(&next)
      let journal = next.takeJournal()
      return (animator: next, journal: journal)
    }
    animator = next
    for result in results { recorder?.record(result.animator, result.journal, cards: loaded) }
    return results.flatMap(\.journal.events)
  }

  private func tellDelegate(_ event: StackEvent) throws {
    eventDepth += 1
    defer { eventDepth -= 1 }
    switch (event.kind, event.index, event.direction) {
    case (.didSelect, let index?, _): try delegate?.cardStack(self, didSelectCardAt: index)
    case (.didUndo, let index?, let direction?): try delegate?.cardStack(self, didUndoCardAt: index, from: direction)
    case (.didSwipe, let index?, let direction?):
      owesEmptyCheck = true
      try delegate?.cardStack(self, didSwipeCardAt: index, with: direction)
      // If the delegate swiped too, the check has been made for both.
      guard owesEmptyCheck else { return }
      owesEmptyCheck = false
      for event in try apply([{ $0.reportIfEmpty() }]) { try tellDelegate(event) }
    default: try delegate?.didSwipeAllCards(self)
    }
  }

  /// Runs before any card is loaded, so that the data source is never asked for an index that it does not have.
  private func checkCount(of order: StackOrder, after edit: StackOrder.Edit?) throws {
    var edited = order
    if let edit { try edited.apply(edit) }
    let actual = dataSource?.numberOfCards(in: self) ?? 0
    guard actual != edited.count else { return }
    guard dataSource != nil else { throw Self.noDataSource }
    let change = edited.count - order.count
    let reason =
      change == 0 ? "" : " (\(order.count.grouped) before, \(abs(change).grouped) \(change > 0 ? "added" : "deleted"))"
    throw RiffleError.input(
      "the data source has \(actual.counting("card")), but the stack expects \(edited.count.grouped)\(reason)",
      remedy: "change the data source first and then tell the stack of the same change, or call reloadData()")
  }

  private func load(_ index: Int) throws -> CardTraits {
    guard let dataSource else { throw Self.noDataSource }
    let card = try dataSource.cardStack(self, cardForIndexAt: index)
    loadCount += 1
    loaded[loadCount] = card
    return try card.traits(source: loadCount)
  }

  private static let noDataSource = RiffleError.input(
    "the stack has no data source", remedy: "set dataSource, and keep a reference to it: the stack's own is weak")
}
