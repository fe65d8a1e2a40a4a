import RiffleCore
import RiffleSystem
import RiffleViews

/// Measures and fits the texts of one card or canvas. Each is shaped once, however often layout asks about it.
package final class Typesetter {
  private struct Key: Hashable {
    var text: Text
    var style: ResolvedTextStyle
  }

  private let chains: FontChains
  private let cancellation: Cancellation
  private let iconSize: (_ source: String) throws -> Size?
  private var paragraphs: [Key: Paragraph] = [:]

  /// `fonts` are the scene's own.
  package init(fonts: [FontFace], cancellation: Cancellation, iconSize: @escaping (_ source: String) throws -> Size?) {
    chains = FontChains(supplied: fonts.groupedByFamily)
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
      case .widest: FittedText(paragraph, width: .infinity)
      case .atMost(let limit): FittedText(paragraph, width: limit)
      }
    var size = fitted.size
    // Text that can wrap anywhere, shrink or be cut never has to push its box wider than the room it is given.
    let mayBeCut = paragraph.maxLines != nil || style.textOverflow != nil
    if width == .narrowest, style.splitsWords && style.wraps || mayBeCut || text.minFontSize != nil { size.width = 0 }
    return TextMetrics(size: size, baseline: (fitted.lines.first?.ascent ?? 0) * fitted.factor)
  }

  /// The text wrapped, shrunk and cut to suit a box.
  package func fit(_ text: Text, style: ResolvedTextStyle, in box: Size) throws -> FittedText {
    FittedText(try paragraph(text, style: style), width: box.width, height: box.height)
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
