/// The constants of motion that are not options of a card or a stack. Times are seconds.
package enum MotionDefaults {
  static let flipDuration = 0.7
  /// The eye's distance, as a multiple of the card's longer side.
  static let flipPerspective = 2.5
  package static let flipShade = 0.3
  static let zoomFadeDuration = 0.7
  /// The scale that a zoom-fade ends at.
  static let vanishedScale = 0.00001
  static let animateDuration = 0.7
  static let dragDuration = 0.4
  /// A whole round of pick-a-card. The picked card starts to go half way through.
  static let roundDuration = 2.0
  /// How long the touch marker takes to fade once the finger has lifted.
  static let touchFadeDuration = 0.3
  /// The touch marker's radius, as a share of the canvas's shorter side.
  static let touchRadius = 0.05
}
