/// How an animation's progress follows time.
@nonexhaustive
public enum Curve: Sendable, Hashable {
  /// A cubic Bézier from (0, 0) to (1, 1), as CSS `cubic-bezier()`. Both `x` values lie within 0 to 1.
  case bezier(x1: Double, y1: Double, x2: Double, y2: Double)
  /// A spring that starts at rest and has settled when the step ends. `damping` is from 0.01 to 1.
  case spring(damping: Double)

  /// An even pace.
  public static let linear = bezier(x1: 0, y1: 0, x2: 1, y2: 1)
  /// Starts slowly.
  public static let easeIn = bezier(x1: 0.42, y1: 0, x2: 1, y2: 1)
  /// Ends slowly.
  public static let easeOut = bezier(x1: 0, y1: 0, x2: 0.58, y2: 1)
  /// Starts and ends slowly. The default.
  public static let easeInOut = bezier(x1: 0.42, y1: 0, x2: 0.58, y2: 1)
}
