import RiffleViews

extension Paragraph {
  /// CSS's line box. A fallback font makes a line taller only where `lineHeight` is `normal`.
  func setHeight(of line: inout Line) {
    var (above, below) = (-Double.infinity, -Double.infinity)
    func include(_ font: Font, size: Double, rise: Double) {
      let (ascent, height) = lineBox(of: font, size: size)
      (above, below) = (max(above, ascent + rise), max(below, height - ascent - rise))
    }
    include(baseFont, size: style.fontSize, rise: 0)
    for run in runs(in: line.range) {
      let span = spans[run.span]
      include(span.fonts.primary, size: span.size, rise: span.rise)
      if lineHeight == .normal { include(run.font, size: span.size, rise: span.rise) }
    }
    (line.ascent, line.height) = (above, above + below)
  }

  /// The height of a line of one font, and the distance from its top to its baseline.
  func lineBox(of font: Font, size: Double) -> (ascent: Double, height: Double) {
    let (ascent, descent) = font.wholeMetrics(size: size)
    let height: Double
    switch lineHeight {
    case .multiple(let multiple):
      height = multiple * size
      guard usesBrowserMetrics else { return ((multiple + font.ascent - font.descent) / 2 * size, height) }
    case .points(let points): height = points
    case .normal: height = ascent + descent + (font.lineGap * size).rounded()
    }
    // Browsers give the odd point of leading to the bottom.
    return (ascent + ((height - ascent - descent) / 2).rounded(.down), height)
  }
}

extension Font {
  /// In whole points, as Chromium has them. Rounding never takes room from descenders.
  func wholeMetrics(size: Double) -> (ascent: Double, descent: Double) {
    let (above, below) = ((ascent * size).rounded(), (descent * size).rounded())
    return below < descent * size && above >= 1 ? (above - 1, below + 1) : (above, below)
  }
}
