internal import CPixelComparison
import RiffleCodecs
import RiffleCore

/// How two pictures differ.
package struct Comparison: Sendable {
  package let expectedSize: PixelRect
  package let actualSize: PixelRect
  /// The pixels that count as different. One that only one picture has is among them.
  package let differing: Int
  /// The pixels that are not the same, but are under the threshold, anti-aliased or ignored.
  package let forgiven: Int
  /// The box around the differing pixels.
  package let bounds: PixelRect
  /// The pixels that either picture has.
  package let total: Int
  package let isMatch: Bool

  package init(_ expected: StraightPixels, _ actual: StraightPixels, tolerance: Tolerance = .exact) {
    let tally = Self.tally(expected, actual, tolerance: tolerance, diff: nil)
    expectedSize = PixelRect(width: expected.width, height: expected.height)
    actualSize = PixelRect(width: actual.width, height: actual.height)
    (differing, forgiven) = (tally.differing, tally.forgiven)
    let box = tally.bounds
    bounds = PixelRect(left: box.left, top: box.top, right: box.right, bottom: box.bottom)
    total = expectedSize.area + actualSize.area - expectedSize.intersection(actualSize).area
    isMatch = expectedSize == actualSize && tolerance.allows(differing, of: total)
  }

  package var isIdentical: Bool { differing == 0 && forgiven == 0 }

  /// One line for a person.
  var summary: String {
    guard expectedSize == actualSize else {
      return "the size changed from \(expectedSize.extent) to \(actualSize.extent)"
    }
    guard differing > 0 else { return forgiven == 0 ? "the same" : "the same, within the tolerance" }
    let percent = (Double(differing) / Double(total) * 10_000).rounded() / 100
    let share = percent < 0.01 ? "under 0.01%" : "\(percent.plain)%"
    let place = (differing == 1 ? "" : "within \(bounds.extent) ") + "at (\(bounds.x), \(bounds.y))"
    return "\(differing.counting("pixel")) \(differing == 1 ? "differs" : "differ") (\(share)), \(place)"
      + (isMatch ? ", which is allowed" : "")
  }

  /// `expected` faded, with differing pixels red, anti-aliased ones amber and ignored regions blue.
  ///
  /// Nil when a very wide picture meets a very tall one, and the box around both would be past the limit.
  package static func diffImage(
    _ expected: StraightPixels, _ actual: StraightPixels, tolerance: Tolerance, limits: Limits
  ) -> Bitmap? {
    let (width, height) = (max(expected.width, actual.width), max(expected.height, actual.height))
    guard width * height <= limits[.imagePixels] else { return nil }
    return Bitmap(width: width, height: height) {
      _ = tally(expected, actual, tolerance: tolerance, diff: $0.baseAddress)
    }
  }

  private static func tally(
    _ a: StraightPixels, _ b: StraightPixels, tolerance: Tolerance, diff: UnsafeMutablePointer<UInt32>?
  ) -> riffle_tally {
    let regions = tolerance.ignoredRegions.map(PixelRect.init(covering:)).map {
      riffle_region(left: $0.x, top: $0.y, right: $0.maxX, bottom: $0.maxY)
    }
    return regions.withUnsafeBufferPointer { regions in
      let rules = riffle_rules(
        threshold: tolerance.threshold, ignores_antialiasing: tolerance.ignoresAntialiasing,
        ignored: regions.baseAddress, ignored_count: regions.count)
      return a.withImage { a in b.withImage { b in riffle_compare(a, b, rules, diff) } }
    }
  }
}

extension StraightPixels {
  fileprivate func withImage<Result>(_ body: (riffle_image) -> Result) -> Result {
    bytes.withUnsafeBufferPointer { body(riffle_image(bytes: $0.baseAddress, width: width, height: height)) }
  }
}

extension PixelRect {
  /// "1200 × 630".
  var extent: String { "\(width) × \(height)" }
}
