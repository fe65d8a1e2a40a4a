import RiffleCore

/// How far two pictures may differ and still count as the same. Pictures of different sizes never do.
public struct Tolerance: Sendable, Hashable {
  /// The colour distance at which a pixel starts to differ, from 0 (any change) to 1. It is pixelmatch's YIQ distance.
  public var threshold: Double
  /// Whether pixels that look like the smoothing of an edge are left out of the count.
  public var ignoresAntialiasing: Bool
  /// Areas that are not compared, in pixels from the top left.
  public var ignoredRegions: [Rect]
  /// How many pixels may differ.
  public var maxPixels: Int?
  /// The share of the pixels that may differ, from 0 to 1. With ``maxPixels`` too, both must hold.
  public var maxRatio: Double?

  /// Creates a tolerance. With no arguments it is ``exact``.
  public init(
    threshold: Double = 0, ignoresAntialiasing: Bool = false, ignoredRegions: [Rect] = [], maxPixels: Int? = nil,
    maxRatio: Double? = nil
  ) {
    self.threshold = threshold
    self.ignoresAntialiasing = ignoresAntialiasing
    self.ignoredRegions = ignoredRegions
    self.maxPixels = maxPixels
    self.maxRatio = maxRatio
  }

  /// Every pixel that can be seen must be the same.
  public static let exact = Tolerance()

  package func validate() throws {
    guard (0...1).contains(threshold) else {
      throw RiffleError.input("the threshold is \(threshold.plain)", remedy: "use a number from 0 to 1, such as 0.1")
    }
    if let maxRatio, !(0...1).contains(maxRatio) {
      throw RiffleError.input("the allowed ratio is \(maxRatio.plain)", remedy: "use 0 to 1, such as 0.01 for 1%")
    }
    if let maxPixels, maxPixels < 0 {
      throw RiffleError.input("the allowed count of pixels is \(maxPixels)", remedy: "use 0 or more")
    }
    if let empty = ignoredRegions.first(where: { $0.isEmpty || !($0.maxX + $0.maxY).isFinite }) {
      throw RiffleError.input(
        "the ignored region \(empty.json.compact) holds no pixels", remedy: "give it a width and a height above 0")
    }
  }

  func allows(_ differing: Int, of total: Int) -> Bool {
    guard differing > 0 else { return true }
    guard maxPixels != nil || maxRatio != nil else { return false }
    return differing <= maxPixels ?? .max && Double(differing) / Double(total) <= maxRatio ?? 1
  }
}
