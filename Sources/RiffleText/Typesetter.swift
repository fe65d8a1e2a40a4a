import RiffleCore
import RiffleSystem
import RiffleViews

/// Measures and fits the texts of one card or canvas. Each is shaped once, however often layout asks about it.
package final class Typesetter {
  private struct Key: Hashable {
    var text: Text
    var style: ResolvedTextStyle
  }

  /// What a scene says of all its texts.
  package struct Settings: Sendable {
    var fonts: FontSet
    /// The points between the sizes that `minFontSize` tries.
    var sizeStep: Double
    var ellipsis: EllipsisPolicy

    /// With a `dpi`, sizes are at most a quarter of a printer's point apart.
    package init(fonts: FontSet, dpi: Double?, ellipsis: EllipsisPolicy) {
      (self.fonts, self.ellipsis) = (fonts, ellipsis)
      sizeStep = min(1, (dpi ?? .infinity) / 288)
    }
  }

  private let settings: Settings
  private let chains: FontChains
  private let cancellation: Cancellation
  private let iconSize: (_ source: String) throws -> Size?
  private var paragraphs: [Key: Paragraph] = [:]

  package init(_ settings: Settings, cancellation: Cancellation, iconSize: @escaping (_ source: String) throws -> Size?)
  {
    self.settings = settings
    chains = FontChains(supplied: settings.fonts)
    self.cancellation = cancellation
    self.iconSize = iconSize
  }

  /// The family and the file of each font that some text has used.
  package var fontsUsed: [(family: String, file: String)] {
    paragraphs.values.flatMap { $0.runs.map { ($0.font.family, $0.font.file) } }
  }

  package func measure(_ text: Text, style: ResolvedTextStyle, width: TextWidth) throws -> TextMetrics {
    let paragraph = try paragraph(text, style: style)
    let fitted =
      switch width {
      case .narrowest: FittedText(narrowest: paragraph)
      case .widest: FittedText(paragraph, width: .infinity, sizeStep: settings.sizeStep)
      case .atMost(let limit): FittedText(paragraph, width: limit, sizeStep: settings.sizeStep)
      }
    var size = fitted.size
    // Text that can wrap anywhere, shrink or be cut never has to push its box wider than the room it is given.
    let mayBeCut = paragraph.maxLines != nil || style.textOverflow != nil
    if width == .narrowest, style.splitsWords && style.wraps || mayBeCut || text.minFontSize != nil { size.width = 0 }
    return TextMetrics(size: size, baseline: (fitted.lines.first?.ascent ?? 0) * fitted.factor)
  }

  /// The text wrapped, shrunk and cut to suit a box.
  package func fit(_ text: Text, style: ResolvedTextStyle, in box: Size) throws -> FittedText {
    var fitted = FittedText(
      try paragraph(text, style: style), width: box.width, height: box.height, sizeStep: settings.sizeStep)
    if fitted.isTruncated, settings.ellipsis == .refuse { throw fitted.ellipsisError }
    if fitted.isTruncated, settings.ellipsis == .note { fitted.notes = [FittedText.ellipsisNote] }
    return fitted
  }

  private func paragraph(_ text: Text, style: ResolvedTextStyle) throws -> Paragraph {
    try cancellation.check()
    let key = Key(text: text, style: style)
    if let paragraph = paragraphs[key] { return paragraph }
    let paragraph = try Paragraph(text, style: style, chains: chains, iconSize: iconSize)
    paragraphs[key] = paragraph
    return paragraph
  }
}
