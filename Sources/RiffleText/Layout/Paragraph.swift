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
    /// How far it is above the baseline.
    var rise = 0.0
  }

  /// Neighbouring characters that are shaped together.
  struct Run {
    var range: Range<Int>
    /// The stretch between line breaks that it is in.
    var block: Range<Int>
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
  let lineHeight: LineHeight
  let usesBrowserMetrics: Bool
  let whiteSpace: TextStyle.WhiteSpace?
  let maxLines: Int?
  /// Those of the text, and last the paragraph's own style.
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
  private let features: [FontSetting]
  private let wordSpacing: Double
  /// The spaces that stand for tabs, and reach to the next tab stop.
  private var tabs: Set<Int> = []
  private var runOfScalar: [Int32] = []
  /// The glyphs of each whole run.
  private var measured: [[ShapedGlyph]] = []
  private var missing: [Unicode.Scalar] = []

  init(_ text: Text, style: ResolvedTextStyle, chains: FontChains, iconSize: (String) throws -> Size?)
    throws
  {
    self.text = text
    self.style = style
    (lineHeight, usesBrowserMetrics, whiteSpace) = (style.lineHeightRule, style.usesBrowserMetrics, style.whiteSpace)
    (maxLines, features, wordSpacing) = (text.maxLines ?? style.lineClamp, style.fontFeatures, style.wordSpacing)
    let string = text.string
    try TextAnalysis.checkComplexity(of: string)
    let region = FontChain.region(language: style.lang, text: string)
    func resolve(_ span: Text.Span, base: FontChain?) throws -> SpanStyle {
      var (size, rise) = (span.fontSize ?? style.fontSize, 0.0)
      for script in span.scripts.prefix(16) {
        rise += script == .superscript ? size / 3 + 1 : -size / 5 - 1
        size /= Text.Span.scriptRatio
      }
      let isPlain = span.fontWeight == nil && !span.isItalic && span.fontFamily == nil && size == style.fontSize
      let variant = Font.Variant(
        weight: span.fontWeight ?? style.fontWeight, isItalic: span.isItalic || style.fontStyle == .italic,
        axes: style.fontVariations(atSize: size))
      let request = FontChain.Request(families: span.fontFamily ?? style.fontFamily, variant: variant, region: region)
      let fonts = try (isPlain ? base : nil) ?? chains.chain(for: request)
      return SpanStyle(span: span, fonts: fonts, size: size, color: span.color ?? style.color, rise: rise)
    }
    let base = try resolve("", base: nil)
    baseFont = base.fonts.primary

    let keepsTabs = whiteSpace != nil
    var block: [(character: Character, span: Int)] = []
    for span in try text.spans(in: style) {
      var resolved = try resolve(span, base: base.fonts)
      let (fonts, size) = (resolved.fonts, resolved.size)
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
            try add(block)
            block = []
          } else {
            let isControl =
              character.unicodeScalars.first.map { $0.value < 0x20 || (0x7F...0x9F).contains($0.value) } == true
            if isControl, character != "\t" { missing += character.unicodeScalars }
            block.append((isControl && !(keepsTabs && character == "\t") ? " " : character, spans.count - 1))
          }
        }
      }
    }
    // As in CSS, a line break at the very end starts no line.
    if !block.isEmpty { try add(block) }
    spans.append(base)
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
    let size = spans[run.span].size
    var glyphs = Shaper.shape(
      run, of: scalars, language: style.lang, letterSpacing: style.letterSpacing / size, features: features)
    guard wordSpacing != 0 else { return glyphs }
    var previous: Int?
    for (index, glyph) in glyphs.enumerated() where glyph.cluster != previous {
      previous = glyph.cluster
      if scalars[glyph.cluster] == 0x20 || scalars[glyph.cluster] == 0xA0 {
        glyphs[index].advance += wordSpacing / size
      }
    }
    return glyphs
  }

  /// The glyphs of a part of the text, as they are drawn.
  func glyphs(of run: Run) -> [ShapedGlyph] {
    var glyphs = measuredGlyphs(of: run) ?? shape(run, of: scalars)
    guard !tabs.isEmpty else { return glyphs }
    for (index, glyph) in glyphs.enumerated() where tabs.contains(glyph.cluster) {
      glyphs[index].advance = width(of: glyph.cluster..<glyph.cluster + 1) / spans[run.span].size
    }
    return glyphs
  }

  /// Nil if a part of a run has to be shaped again, because kerning or a ligature crosses one of its ends.
  private func measuredGlyphs(of part: Run) -> [ShapedGlyph]? {
    let index = Int(runOfScalar[part.range.lowerBound])
    let (whole, glyphs) = (runs[index].range, measured[index])
    if part.range == whole { return glyphs }
    // Only in a run from left to right do the clusters rise, which lets a line of a long text be found quickly.
    guard part.level % 2 == 0 else { return nil }
    func start(at scalar: Int) -> Int? {
      var (low, high) = (0, glyphs.count)
      while low < high {
        let middle = (low + high) / 2
        if glyphs[middle].cluster < scalar { low = middle + 1 } else { high = middle }
      }
      let isSafe = low < glyphs.count && glyphs[low].cluster == scalar && glyphs[low].isSafeToBreak
      return isSafe || scalar == whole.lowerBound || scalar == whole.upperBound ? low : nil
    }
    guard let first = start(at: part.range.lowerBound), let end = start(at: part.range.upperBound) else { return nil }
    return Array(glyphs[first..<end])
  }

  /// Adds the characters between two line breaks.
  private func add(_ block: [(character: Character, span: Int)]) throws {
    let start = scalars.count
    guard !block.isEmpty else { return blocks.append((start..<start, blocks.last?.isRightToLeft ?? false)) }
    let string = String(block.map { $0.character == "\t" ? " " : $0.character })
    let analysis = try TextAnalysis(string, direction: style.direction)
    let whole = start..<start + analysis.levels.count
    var script = string.unicodeScalars.lazy.compactMap(Shaper.script).first
    var previous: Character?
    for (written, span) in block {
      if written == "\t" { tabs.insert(scalars.count) }
      let character = written == "\t" ? " " : written
      let (index, own) = (scalars.count, character.unicodeScalars)
      let base = own[own.startIndex]
      script = Shaper.script(of: base) ?? script
      let found = spans[span].iconWidth == nil ? spans[span].fonts.font(for: character) : baseFont
      if found == nil { missing.append(base) }
      if let remark = spans[span].fonts.remarks[character], !warnings.contains(remark) { warnings.append(remark) }
      let run = Run(
        range: index..<index + own.count, block: whole, span: span, font: found ?? spans[span].fonts.primary,
        level: analysis.levels[index - start], script: script)
      if index > start, let last = runs.last,
        (last.span, last.font, last.level, last.script) == (run.span, run.font, run.level, run.script)
      {
        runs[runs.count - 1].range = last.range.lowerBound..<run.range.upperBound
      } else {
        runs.append(run)
      }
      var isInsideWord: Bool {
        previous?.isLetter == true && character.isLetter || previous?.isNumber == true && character.isNumber
      }
      var mayStartLine =
        switch style.wordBreak {
        case .breakAll: analysis.mayStartLine[index - start] || isInsideWord
        case .keepAll: analysis.mayStartLine[index - start] && !(isInsideWord && base.value >= 0x1100)
        case .normal, .breakWord: analysis.mayStartLine[index - start]
        }
      if whiteSpace == .breakSpaces, previous == " " { mayStartLine = true }
      // A word joiner holds an icon to its neighbour even where a word would be split.
      let isJoined = base == "\u{2060}" && index > start || previous == "\u{2060}" && isJoinedToIcon(index, base)
      for (position, scalar) in own.enumerated() {
        scalars.append(scalar.value)
        breaks.append(position > 0 || isJoined ? .never : mayStartLine ? .betweenWords : .insideWord)
        runOfScalar.append(Int32(runs.count - 1))
      }
      previous = character
    }
    blocks.append((start..<scalars.count, analysis.isRightToLeft))
  }

  /// Whether there is an icon on either side of the word joiner before `index`, where `next` is about to be added.
  private func isJoinedToIcon(_ index: Int, _ next: Unicode.Scalar) -> Bool {
    next == "\u{FFFC}" || index >= 2 && scalars[index - 2] == 0xFFFC
  }

  private func measure() {
    var advances = [Double](repeating: 0, count: scalars.count)
    for run in runs {
      let (iconWidth, size) = (spans[run.span].iconWidth, spans[run.span].size)
      let glyphs = iconWidth == nil ? shape(run, of: scalars) : []
      if let iconWidth { advances[run.range.lowerBound] = iconWidth + style.letterSpacing }
      for glyph in glyphs { advances[glyph.cluster] += glyph.advance * size }
      measured.append(glyphs)
    }
    if !tabs.isEmpty { widenTabs(in: &advances) }
    for advance in advances { offsets.append(offsets[offsets.count - 1] + advance) }
  }

  private func widenTabs(in advances: inout [Double]) {
    let space = suffix(" ", span: spans.count - 1).width
    let interval = Double(style.tabSize) * space
    for block in blocks {
      var x = 0.0
      for index in block.range {
        if tabs.contains(index) {
          // As in CSS, a stop that is nearer than half a space is passed over.
          advances[index] = interval > 0 ? (((x + space / 2) / interval).rounded(.down) + 1) * interval - x : 0
        }
        x += advances[index]
      }
    }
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
