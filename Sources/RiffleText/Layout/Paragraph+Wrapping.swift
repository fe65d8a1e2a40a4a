import RiffleCore
import RiffleViews

extension Paragraph {
  /// One line of a wrapped paragraph, in points before any shrinking.
  struct Line {
    /// Its scalars, without the spaces at its end.
    var range: Range<Int>
    var width: Double
    var isRightToLeft: Bool
    /// Whether it is the last before a line break, which justified text leaves ragged.
    var endsBlock: Bool
    /// Whether it ends in the middle of a word that was too long for it.
    var splitsWord = false
    /// An ellipsis, or the hyphen that a soft hyphen turns into.
    var suffix: Suffix?
    /// From its top to its baseline.
    var ascent = 0.0
    var height = 0.0
  }

  /// A character that ends a line but is not in the text.
  struct Suffix {
    var run: Run
    var scalars: [UInt32]
    var glyphs: [ShapedGlyph]
    var width: Double
  }

  /// Rounding in layout must not push a word that was measured to fit onto the next line.
  static let slack = 0.01

  /// Breaks the text into lines of at most `limit`, each as full as it can be.
  func wrap(to limit: Double, splittingWords: Bool) -> [Line] {
    var lines: [Line] = []
    for block in blocks {
      var start = block.range.lowerBound
      repeat {
        let (end, splitsWord) = endOfLine(
          in: start..<block.range.upperBound, limit: limit, splittingWords: splittingWords)
        let range = withoutTrailingSpaces(start..<end)
        var line = Line(
          range: range, width: width(of: range), isRightToLeft: block.isRightToLeft,
          endsBlock: end == block.range.upperBound, splitsWord: splitsWord)
        line.suffix = line.endsBlock ? nil : hyphen(before: end)
        line.width += line.suffix?.width ?? 0
        setHeight(of: &line)
        lines.append(line)
        start = end
      } while start < block.range.upperBound
    }
    return lines
  }

  /// The line with an ellipsis at its end, less whole characters until it fits.
  func ellipsized(_ line: Line, to limit: Double) -> Line {
    var line = line
    let ellipsis = suffix("…", span: runs(in: line.range).last?.span ?? 0)
    var end = line.range.upperBound
    while end > line.range.lowerBound, width(of: line.range.lowerBound..<end) + ellipsis.width > limit + Self.slack {
      repeat { end -= 1 } while breaks[end] == .never
    }
    line.range = withoutTrailingSpaces(line.range.lowerBound..<end)
    (line.suffix, line.width, line.endsBlock) = (ellipsis, width(of: line.range) + ellipsis.width, true)
    return line
  }

  private func endOfLine(in rest: Range<Int>, limit: Double, splittingWords: Bool) -> (end: Int, splitsWord: Bool) {
    var (lastWordEnd, lastCharacterEnd) = (Int?.none, Int?.none)
    var inked = rest.lowerBound
    for end in stride(from: rest.lowerBound + 1, through: rest.upperBound, by: 1) {
      // Spaces hang past the end of a line, so they never overfill it.
      if !isSpace(at: end - 1) { inked = end }
      let kind = end == rest.upperBound ? .betweenWords : breaks[end]
      guard kind != .never else { continue }
      let hyphenWidth = end < rest.upperBound ? hyphen(before: end)?.width ?? 0 : 0
      if width(of: rest.lowerBound..<inked) + hyphenWidth > limit + Self.slack {
        if let lastWordEnd { return (lastWordEnd, false) }
        if splittingWords, let lastCharacterEnd { return (lastCharacterEnd, true) }
        if kind == .betweenWords { return (end, false) }
      }
      if kind == .betweenWords {
        lastWordEnd = end
      } else if end < rest.upperBound, !isSpace(at: end) {
        lastCharacterEnd = end
      }
    }
    return (rest.upperBound, false)
  }

  private func isSpace(at index: Int) -> Bool { scalars[index] == 0x20 || scalars[index] == 0x3000 }

  private func withoutTrailingSpaces(_ range: Range<Int>) -> Range<Int> {
    range.lowerBound..<(range.last { !isSpace(at: $0) }.map { $0 + 1 } ?? range.lowerBound)
  }

  private func hyphen(before end: Int) -> Suffix? {
    scalars[end - 1] == 0xAD ? suffix("-", span: runs(in: end - 1..<end)[0].span) : nil
  }

  private func suffix(_ character: Character, span: Int) -> Suffix {
    let fonts = spans[span].fonts
    let run = Run(range: 0..<1, span: span, font: fonts.font(for: character) ?? fonts.primary, level: 0)
    let scalars = character.unicodeScalars.map(\.value)
    let glyphs = shape(run, of: scalars)
    return Suffix(
      run: run, scalars: scalars, glyphs: glyphs, width: glyphs.map(\.advance).reduce(0, +) * spans[span].size)
  }

  /// CSS's line box. Only the fonts that spans name count, so a fallback font never makes a line taller.
  private func setHeight(of line: inout Line) {
    var (above, below) = (-Double.infinity, -Double.infinity)
    func include(_ font: Font, size: Double) {
      let ascent = (style.lineHeight + font.ascent - font.descent) / 2 * size
      (above, below) = (max(above, ascent), max(below, style.lineHeight * size - ascent))
    }
    include(baseFont, size: style.fontSize)
    for run in runs(in: line.range) { include(spans[run.span].fonts.primary, size: spans[run.span].size) }
    (line.ascent, line.height) = (above, above + below)
  }
}
