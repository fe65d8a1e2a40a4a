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

  /// Breaks the text into lines of at most `limit`.
  func wrap(to limit: Double, splittingWords: Bool) -> [Line] {
    let (limit, isEvened) = (style.wraps ? limit : .infinity, style.textWrap != .wrap)
    return blocks.flatMap { block in
      let lines = fill(block.range, isRightToLeft: block.isRightToLeft, to: limit, splittingWords: splittingWords)
      return isEvened ? evened(lines, limit: limit) : lines
    }
  }

  /// The lines of a block, each as full as it can be.
  private func fill(_ block: Range<Int>, isRightToLeft: Bool, to limit: Double, splittingWords: Bool) -> [Line] {
    var (lines, start) = ([Line](), block.lowerBound)
    repeat {
      let (end, splitsWord) = endOfLine(in: start..<block.upperBound, limit: limit, splittingWords: splittingWords)
      var line = self.line(start..<end, isRightToLeft: isRightToLeft, endsBlock: end == block.upperBound)
      line.splitsWord = splitsWord
      lines.append(line)
      start = end
    } while start < block.upperBound
    return lines
  }

  /// `whole` includes the spaces at the line's end.
  func line(_ whole: Range<Int>, isRightToLeft: Bool, endsBlock: Bool) -> Line {
    let range = withoutTrailingSpaces(whole)
    var line = Line(range: range, width: width(of: range), isRightToLeft: isRightToLeft, endsBlock: endsBlock)
    line.suffix = endsBlock ? nil : hyphen(before: whole.upperBound)
    line.width += line.suffix?.width ?? 0
    setHeight(of: &line)
    return line
  }

  func width(ofLine whole: Range<Int>, endsBlock: Bool) -> Double {
    width(of: withoutTrailingSpaces(whole)) + (endsBlock ? 0 : hyphen(before: whole.upperBound)?.width ?? 0)
  }

  /// The line with an ellipsis at its end, less whole characters until it fits.
  func ellipsized(_ line: Line, to limit: Double) -> Line {
    var line = line
    let last = runs(in: line.range).last?.span ?? 0
    let ellipsis = suffix("…", span: spans[last].span.scripts.isEmpty ? last : spans.count - 1)
    var end = line.range.upperBound
    while end > line.range.lowerBound, width(of: line.range.lowerBound..<end) + ellipsis.width > limit + Self.slack {
      repeat { end -= 1 } while breaks[end] == .never
    }
    // `maxLines` sets the ellipsis against the last word. CSS's properties leave a space where there is one.
    line.range = line.range.lowerBound..<end
    if text.maxLines != nil { line.range = withoutTrailingSpaces(line.range) }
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

  /// Whether a character is a space that takes no room at the end of a line.
  private func isSpace(at index: Int) -> Bool {
    (scalars[index] == 0x20 || scalars[index] == 0x3000) && whiteSpace != .pre && whiteSpace != .breakSpaces
  }

  private func withoutTrailingSpaces(_ range: Range<Int>) -> Range<Int> {
    range.lowerBound..<(range.last { !isSpace(at: $0) }.map { $0 + 1 } ?? range.lowerBound)
  }

  private func hyphen(before end: Int) -> Suffix? {
    scalars[end - 1] == 0xAD ? suffix("-", span: runs(in: end - 1..<end)[0].span) : nil
  }

  func suffix(_ character: Character, span: Int) -> Suffix {
    let fonts = spans[span].fonts
    let run = Run(range: 0..<1, block: 0..<1, span: span, font: fonts.font(for: character) ?? fonts.primary, level: 0)
    let scalars = character.unicodeScalars.map(\.value)
    let glyphs = shape(run, of: scalars)
    return Suffix(
      run: run, scalars: scalars, glyphs: glyphs, width: glyphs.map(\.advance).reduce(0, +) * spans[span].size)
  }
}
