import RiffleCodecs
import RiffleCore

/// How two bitmaps differ. ``ImageDiff`` compares files and folders.
public struct ImageComparison: Sendable, CustomStringConvertible {
  private let expected: StraightPixels
  private let actual: StraightPixels
  private let tolerance: Tolerance
  private let comparison: Comparison

  /// Compares two bitmaps. It throws if the tolerance is out of range.
  public init(expected: Bitmap, actual: Bitmap, tolerance: Tolerance = .exact) throws {
    try tolerance.validate()
    (self.expected, self.actual, self.tolerance) = (StraightPixels(expected), StraightPixels(actual), tolerance)
    comparison = Comparison(self.expected, self.actual, tolerance: tolerance)
  }

  /// Whether they have one size, and differ no more than the tolerance allows.
  public var isMatch: Bool { comparison.isMatch }
  /// How many pixels count as different. One that only one bitmap has is among them.
  public var differingPixels: Int { comparison.differing }
  /// The box around those pixels, if there are any.
  public var bounds: Rect? { comparison.differing > 0 ? comparison.bounds.rect : nil }
  /// What was found, on one line.
  public var description: String { comparison.summary }

  /// The expected bitmap faded, with differing pixels red, anti-aliased ones amber and ignored regions blue.
  ///
  /// Nil if the box around both bitmaps has more pixels than an image may.
  public func diffImage(limits: Limits = Limits()) -> Bitmap? {
    Comparison.diffImage(expected, actual, tolerance: tolerance, limits: limits)
  }
}
