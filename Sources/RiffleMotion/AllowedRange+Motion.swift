import RiffleCore

/// The kinds of number in a timeline.
extension AllowedRange {
  static let any = AllowedRange(-largest...largest)
  package static let notNegative = AllowedRange(0...largest)
  package static let positive = AllowedRange(aboveZeroUpTo: largest)
  static let share = AllowedRange(0...1)
  /// Below about a thousandth, the formula for a spring's frequency has no answer.
  static let damping = AllowedRange(0.01...1)
}
