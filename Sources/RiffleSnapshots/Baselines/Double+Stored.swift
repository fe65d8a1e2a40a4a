extension Double {
  /// Stored numbers that are no further apart than this differ only by rounding.
  static let storedTolerance = 0.0015

  /// To three decimals, which is finer than can be seen and keeps a manifest short.
  var stored: Double { (self * 1000).isFinite ? (self * 1000).rounded() / 1000 : 0 }
}
