/// The cards that a step acts on: `.all`, an index, or a list of indices such as `[2, 0, 1]`.
public struct CardSelection: Sendable, Hashable, ExpressibleByArrayLiteral, ExpressibleByIntegerLiteral {
  /// Nil for all of them.
  package let indices: [Int]?

  /// Every card on the canvas: a grid's in the order of their indices, and a stack's from the top down.
  public static let all = CardSelection(indices: nil)

  package init(indices: [Int]?) { self.indices = indices }

  /// Selects the cards at `indices`, in that order.
  public init(_ indices: some Sequence<Int>) { self.indices = Array(indices) }

  /// Selects the cards at these indices, in this order.
  public init(arrayLiteral indices: Int...) { self.indices = indices }

  /// Selects one card.
  public init(integerLiteral index: Int) { indices = [index] }
}
