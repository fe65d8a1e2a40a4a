import RiffleCore

/// How a card answers drags and swipes.
public struct CardAnimationOptions: Sendable, Hashable {
  /// The turn of a card dragged a canvas's width, in degrees from -90 to 90. The default is 18.
  public var maximumRotationAngle = 18.0
  /// The drag that swipes on release, in points above 0. The default is a quarter of the canvas's shorter side.
  public var minimumSwipeDistance: Double?
  /// The speed that swipes on release, in points a second above 0. The default is 1100.
  public var minimumSwipeSpeed = 1100.0
  /// Distances for single directions, in place of ``minimumSwipeDistance``.
  public var minimumSwipeDistances: [SwipeDirection: Double] = [:]
  /// Speeds for single directions, in place of ``minimumSwipeSpeed``.
  public var minimumSwipeSpeeds: [SwipeDirection: Double] = [:]
  /// The share of a swipe's progress in which the overlay fades in, from 0 to 1. The default is 0.15.
  public var relativeSwipeOverlayFadeDuration = 0.15
  /// The share of an undo's progress in which the overlay fades out, from 0 to 1. The default is 0.15.
  public var relativeReverseSwipeOverlayFadeDuration = 0.15
  /// The damping of the spring home, from 0.01 to 1. The default is 0.5.
  public var resetSpringDamping = 0.5
  /// The length of the spring home, in seconds. The default is 0.6.
  public var totalResetDuration = 0.6
  /// The length of an undo, in seconds. The default is 0.25.
  public var totalReverseSwipeDuration = 0.25
  /// The length of a swipe, in seconds. The default is 0.7.
  public var totalSwipeDuration = 0.7
  /// Whether a flicked card flies off at the finger's speed, in place of easing away from rest. The default is false.
  public var keepVelocity = false

  /// Creates the default options.
  public init() {}
}

/// How the cards behind the top one move.
public struct StackAnimationOptions: Sendable, Hashable {
  /// Their return after a drag is let go, in seconds. The default is half the card's spring home.
  public var resetDuration: Double?
  /// A shift, in seconds. The default is 0.1.
  public var shiftDuration = 0.1
  /// Their move up after a swipe, in seconds. The default is half the swipe.
  public var swipeDuration: Double?
  /// Their move back in an undo, in seconds. The default is half the undo.
  public var undoDuration: Double?

  /// Creates the default options.
  public init() {}
}

/// How a stack looks.
public struct StackOptions: Sendable, Hashable {
  /// How many cards are loaded and drawn, from 1 to 1,000. The default is 2.
  public var visible: Int
  /// The scale of the cards behind the top one. The default is 0.95.
  public var scale: Double
  /// How far each card lies from the one in front of it, in points.
  public var offset: Point
  /// The room between the canvas's edges and a card with no size of its own. The default is 10.
  public var insets: Insets
  /// How the cards behind move.
  public var animation = StackAnimationOptions()

  /// Creates a stack's options.
  public init(visible: Int = 2, scale: Double = 0.95, offset: Point = .zero, insets: Insets = 10) {
    self.visible = visible
    self.scale = scale
    self.offset = offset
    self.insets = insets
  }
}

/// How a grid looks.
public struct GridOptions: Sendable, Hashable {
  /// The cards in a row. The default makes the grid as near to square as it can be.
  public var columns: Int?
  /// The room between cards, in points. The default is 16.
  public var gap: Double
  /// The room between the canvas's edges and the area that the grid is centred in. The default is ``gap``.
  public var insets: Insets?

  /// Creates a grid's options.
  public init(columns: Int? = nil, gap: Double = 16, insets: Insets? = nil) {
    self.columns = columns
    self.gap = gap
    self.insets = insets
  }
}

/// How a scene's cards share the canvas.
@nonexhaustive
public enum Arrangement: Sendable, Hashable {
  /// One card, in the centre.
  case single
  /// A pile that can be swiped.
  case stack(StackOptions = StackOptions())
  /// Rows and columns.
  case grid(GridOptions = GridOptions())
}
