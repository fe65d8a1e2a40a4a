import RiffleCore
import RiffleViews

/// A text with its fonts chosen and its characters measured, ready to be wrapped to any width.
///
/// Lengths are in points at the style's font size. With no hinting they scale evenly, so shrinking needs no new shaping.
final class Paragraph {
  /// A span's resolved style.
  struct SpanStyle {
    var span: Text.Span
    var fonts: FontChain
    var size: Double
    var color: Color
    /// The width of an icon that the span is.
    var iconWidth: Double?
  }

  /// Neighbouring characters that are shaped together.
  struct Run {
    var range: Range<Int>
    var span: Int
    var font: Font
    var level: UInt8
    var script: UInt32?
  }

  /// Whether a line may start at a scalar.
  enum Break { case never, insideWord, betweenWords }

  let text: Text
  let style: ResolvedTextStyle
  /// The font of the paragraph itself, which every line is at least as high as.
  let baseFont: Font
  private(set) var spans: [SpanStyle] = []
  /// The characters, without the line breaks.
  private(set) var scalars: [UInt32] = []
  /// The stretches between line breaks.
  private(set) var blocks: [(range: Range<Int>, isRightToLeft: Bool)] = []
  private(set) var runs: [Run] = []
  private(set) var breaks: [Break] = []
  /// The width of all that comes before each scalar, and of the whole.
  private(set) var offsets = [0.0]
  private(set) var warnings: [Diagnostic] = []
  private var runOfScalar: [Int32] = []
  private var missing: [Unicode.Scalar] = []

  init(_ text: Text, style: ResolvedTextStyle, chains: FontChains, iconSize: (String) throws -> Size?)
    throws
  {
    self.text = text
    self.style = style
    let string = text.string
    try TextAnalysis.checkComplexity(of: string)
    let region = FontChain.region(language: style.lang, text: string)
    func chain(weight: Int?, isItalic: Bool) throws -> FontChain {
      try chains.chain(
        for: FontChain.Request(
          families: style.fontFamily, weight: weight ?? style.fontWeight,
          isItalic: isItalic || style.fontStyle == .italic, region: region))
    }
    let base = try chain(weight: nil, isItalic: false)
    baseFont = base.primary

    var block: [(character: Character, span: Int)] = []
    for span in text.spans {
      let size = span.fontSize ?? style.fontSize
      let fonts =
        span.fontWeight == nil && !span.isItalic ? base : try chain(weight: span.fontWeight, isItalic: span.isItalic)
      var resolved = SpanStyle(span: span, fonts: fonts, size: size, color: span.color ?? style.color)
      warnings += fonts.warnings.filter { !warnings.contains($0) }
      switch span.content {
      case .icon(let source):
        resolved.iconWidth = try iconSize(source).map { size * $0.width / $0.height } ?? 0
        spans.append(resolved)
        block.append(("\u{FFFC}", spans.count - 1))
      case .string(let string):
        spans.append(resolved)
        for character in string {
          if character.isNewline {
            add(block)
            block = []
          } else {
            let isControl = character.unicodeScalars.first?.properties.generalCategory == .control
            if isControl, character != "\t" { missing += character.unicodeScalars }
            block.append((isControl ? " " : character, spans.count - 1))
          }
        }
      }
    }
    // As in CSS, a line break at the very end starts no line.
    if !block.isEmpty { add(block) }
    measure()
    warnOfMissingCharacters()
  }

  func width(of range: Range<Int>) -> Double { offsets[range.upperBound] - offsets[range.lowerBound] }

  /// The parts of runs that lie in `range`, in reading order.
  func runs(in range: Range<Int>) -> [Run] {
    guard let last = range.last else { return [] }
    return runs[Int(runOfScalar[range.lowerBound])...Int(runOfScalar[last])].map { run in
      var part = run
      part.range = run.range.clamped(to: range)
      return part
    }
  }

  func shape(_ run: Run, of scalars: [UInt32]) -> [ShapedGlyph] {
    Shaper.shape(
      run.range, of: scalars, font: run.font, script: run.script, isRightToLeft: run.level % 2 == 1,
      language: style.lang,
      letterSpacing: style.letterSpacing / spans[run.span].size)
  }

  /// Adds the characters between two line breaks.
  private func add(_ block: [(character: Character, span: Int)]) {
    let start = scalars.count
    guard !block.isEmpty else { return blocks.append((start..<start, blocks.last?.isRightToLeft ?? false)) }
    let string = String(block.map(\.character))
    let analysis = TextAnalysis(string)
    var script = string.unicodeScalars.lazy.compactMap(Shaper.script).first
    var previous: Character?
    for (character, span) in block {
      let (index, own) = (scalars.count, character.unicodeScalars)
      let base = own[own.startIndex]
      script = Shaper.script(of: base) ?? script
      let found = spans[span].iconWidth == nil ? spans[span].fonts.font(for: character) : baseFont
      if found == nil { missing.append(base) }
      let run = Run(
        range: index..<index + own.count, span: span, font: found ?? spans[span].fonts.primary,
        level: analysis.levels[index - start], script: script)
      if index > start, let last = runs.last,
        (last.span, last.font, last.level, last.script) == (run.span, run.font, run.level, run.script)
      {
        runs[runs.count - 1].range = last.range.lowerBound..<run.range.upperBound
      } else {
        runs.append(run)
      }
      let isInsideWord =
        previous?.isLetter == true && character.isLetter || previous?.isNumber == true && character.isNumber
      let mayStartLine =
        switch style.wordBreak {
        case .breakAll: analysis.mayStartLine[index - start] || isInsideWord
        case .keepAll: analysis.mayStartLine[index - start] && !(isInsideWord && base.value >= 0x1100)
        case .normal, .breakWord: analysis.mayStartLine[index - start]
        }
      for (position, scalar) in own.enumerated() {
        scalars.append(scalar.value)
        breaks.append(position > 0 ? .never : mayStartLine ? .betweenWords : .insideWord)
        runOfScalar.append(Int32(runs.count - 1))
      }
      previous = character
    }
    blocks.append((start..<scalars.count, analysis.isRightToLeft))
  }

  private func measure() {
    var advances = [Double](repeating: 0, count: scalars.count)
    for run in runs {
      if let width = spans[run.span].iconWidth {
        advances[run.range.lowerBound] = width + style.letterSpacing
      } else {
        for glyph in shape(run, of: scalars) { advances[glyph.cluster] += glyph.advance * spans[run.span].size }
      }
    }
    for advance in advances { offsets.append(offsets[offsets.count - 1] + advance) }
  }

  private func warnOfMissingCharacters() {
    guard !missing.isEmpty else { return }
    let codes = Set(missing).sorted().map { scalar in
      let digits = String(scalar.value, radix: 16, uppercase: true)
      return "U+" + String(repeating: "0", count: max(0, 4 - digits.count)) + digits
    }
    let list = codes.prefix(8).joined(separator: ", ") + (codes.count > 8 ? " and \(codes.count - 8) more" : "")
    warnings.append(
      Diagnostic(
        .warning, "no font has a glyph for \(list)",
        remedy: "remove it, or add a font that has it under `fonts` and name that in `fontFamily`"))
  }
}
