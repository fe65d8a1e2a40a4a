import RiffleCore
import RiffleMotion
import RiffleViews

/// A card: from the bottom up its content, its footer and its overlays, and on the other side its back.
public struct Card: Sendable, Hashable {
  /// The width in points. With none, the card fills the room that it is given.
  public var width: Double?
  /// The height in points. With none, the card fills the room that it is given.
  public var height: Double?
  /// Layers behind both faces, topmost first.
  public var background: [Fill] {
    get { style.appearance.background }
    set { style.appearance.background = newValue }
  }
  /// A line drawn over the edge of both faces.
  public var border: Border? {
    get { style.appearance.border }
    set { style.appearance.border = newValue }
  }
  /// The rounding of the corners, which both faces are clipped to.
  public var borderRadius: Corners {
    get { style.appearance.borderRadius }
    set { style.appearance.borderRadius = newValue }
  }
  /// Shadows under the card, topmost first.
  public var shadows: [Shadow] {
    get { style.appearance.shadows }
    set { style.appearance.shadows = newValue }
  }
  /// Text settings that every view on the card inherits.
  public var textStyle: TextStyle {
    get { style.text }
    set { style.text = newValue }
  }

  /// The front. It stops at the top of an opaque footer, and otherwise fills the card.
  public var content: View?
  /// A view along the bottom edge of the front.
  public var footer: View?
  /// The footer's height, in points or as a share of the card's.
  public var footerHeight: Length = 100
  /// Whether the content stops at the footer. With nil it does when the footer's background is opaque.
  public var footerIsOpaque: Bool?
  /// The other side.
  public var back: View?
  /// The side that is up at the start.
  public var face = Face.front

  /// The depth of the edge that shows while the card turns, in points.
  public var thickness = 0.0
  /// The colour of that edge.
  public var edgeColor = Color(hex: 0xD9D6CF)

  /// The ways that a drag may swipe the card.
  public var swipeDirections = SwipeDirection.allCases
  /// How the card answers drags and swipes.
  public var animationOptions = CardAnimationOptions()

  /// Of which the properties that apply to cards are used.
  package var style = Style()
  package var printing = CardPrinting()
  package var overlays: [SwipeDirection: View] = [:]
  /// Where a scene file defined it, for errors.
  package var location: FileLocation?
  /// The data row that it came from, from 1, for errors and warnings.
  package var row: Int?

  /// Creates an empty card.
  public init(width: Double? = nil, height: Double? = nil) {
    self.width = width
    self.height = height
  }

  /// The view that fades in as the card goes in `direction`.
  public func overlay(forDirection direction: SwipeDirection) -> View? { overlays[direction] }

  /// Sets or removes the view that fades in as the card goes in `direction`.
  public mutating func setOverlay(_ overlay: View?, forDirection direction: SwipeDirection) {
    overlays[direction] = overlay
  }

  /// Sets several overlays at once, and leaves the others as they are.
  public mutating func setOverlays(_ overlays: [SwipeDirection: View]) { self.overlays.merge(overlays) { $1 } }

  /// The points that the footer takes up on a card of `size`, which it never outgrows.
  package func footerHeight(on size: Size) -> Double {
    footer == nil ? 0 : min(footerHeight.resolved(against: size.height) ?? 0, size.height)
  }
}
