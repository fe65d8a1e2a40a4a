import RiffleCore
import RiffleMotion
import RiffleViews

/// Lets a ``Card``'s slots be set to any view, as in `card.content = Text("Otter")`. Only `Card` conforms.
///
/// A type cannot have two properties of one name, but a protocol can add a second.
public protocol CardSlots {
  /// The card itself.
  var asCard: Card { get set }
}

extension Card: CardSlots {
  /// The card itself.
  public var asCard: Card {
    get { self }
    set { self = newValue }
  }
}

extension CardSlots {
  /// The front, as any view.
  @_disfavoredOverload public var content: (any ViewConvertible)? {
    get { asCard.content as View? }
    set { asCard.content = newValue?.view as View? }
  }

  /// The view along the bottom edge, as any view.
  @_disfavoredOverload public var footer: (any ViewConvertible)? {
    get { asCard.footer as View? }
    set { asCard.footer = newValue?.view as View? }
  }

  /// The other side, as any view.
  @_disfavoredOverload public var back: (any ViewConvertible)? {
    get { asCard.back as View? }
    set { asCard.back = newValue?.view as View? }
  }
}

extension Card {
  /// Creates a card whose radius and footer's height are numbers or lengths.
  @_disfavoredOverload
  public init(
    width: Double? = nil, height: Double? = nil, background: Color? = nil, border: Border? = nil,
    borderRadius: any LengthConvertible = 0, shadow: Shadow? = nil, footerHeight: any LengthConvertible = 100,
    @ViewBuilder content: () -> [View], @ViewBuilder footer: () -> [View] = { [View]() },
    @ViewBuilder back: () -> [View] = { [View]() }
  ) {
    self.init(
      width: width, height: height, background: background, border: border,
      borderRadius: Corners(borderRadius.asLength), shadow: shadow, footerHeight: footerHeight.asLength,
      content: content, footer: footer, back: back)
  }

  /// Sets any view as the one that fades in as the card goes in `direction`.
  @_disfavoredOverload
  public mutating func setOverlay(_ overlay: some ViewConvertible, forDirection direction: SwipeDirection) {
    overlays[direction] = overlay.view
  }

  /// Sets several overlays, of any kind of view, and leaves the others as they are.
  @_disfavoredOverload
  public mutating func setOverlays(_ overlays: [SwipeDirection: any ViewConvertible]) {
    self.overlays.merge(overlays.mapValues(\.view)) { $1 }
  }
}

extension SwipeDirection {
  /// Left, right, up and down.
  public static var allDirections: [SwipeDirection] { allCases }
}
