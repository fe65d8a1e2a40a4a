import RiffleCore
import RiffleViews

/// The fonts and pictures of one card or canvas, as layout and painting ask for them, and the warnings they gave.
package final class Assets: ContentMeasurer {
  private struct ParagraphKey: Hashable {
    var text: Text
    var style: ResolvedTextStyle
  }

  let store: PictureStore
  package let limits: Limits
  package let cancellation: Cancellation
  let files: any FileSource
  private let chains: FontChains
  private var characters = 0
  private var paragraphs: [ParagraphKey: Paragraph] = [:]
  private var pictures: [String: Picture] = [:]
  private var hasFailedToRead = false

  package init(
    fonts: [FontFace], store: PictureStore, files: any FileSource, limits: Limits, cancellation: Cancellation
  ) {
    chains = FontChains(supplied: fonts.groupedByFamily)
    self.store = store
    self.files = files
    self.limits = limits
    self.cancellation = cancellation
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
    if width == .narrowest, style.wordBreak != .normal || text.maxLines != nil || text.minFontSize != nil {
      size.width = 0
    }
    return TextMetrics(size: size, baseline: (fitted.lines.first?.ascent ?? 0) * fitted.factor)
  }

  package func naturalSize(of image: Image) throws -> Size? { try picture(for: image).picture?.size }

  /// Counts the text in `view` before any of it is set. Placeholders and aliases can repeat a long one in every view.
  func admitText(in view: View) throws {
    switch view.content {
    case .box(let children): for child in children { try admitText(in: child) }
    case .image: break
    case .text(let text):
      for span in text.spans {
        if case .string(let string) = span.content {
          characters += string.unicodeScalars.count
        } else {
          characters += 1
        }
      }
      try limits.check(.textLength, characters / 5, of: "a fifth of all the text in the card", at: view.location)
    }
  }

  func paragraph(_ text: Text, style: ResolvedTextStyle) throws -> Paragraph {
    try cancellation.check()
    let key = ParagraphKey(text: text, style: style)
    if let paragraph = paragraphs[key] { return paragraph }
    let paragraph = try Paragraph(text, style: style, chains: chains) { try picture(at: $0)?.size }
    paragraphs[key] = paragraph
    return paragraph
  }

  /// The image's picture or its fallback, with anything that the user should hear of it.
  func picture(for image: Image) throws -> (picture: Picture?, remark: Diagnostic?) {
    guard let fallback = image.fallback, !fallback.isEmpty else {
      guard let picture = try picture(at: image.source) else {
        return (
          nil,
          Diagnostic(
            .warning, "the image is empty, so nothing is drawn", remedy: "give it a `fallback`, or drop it with `if`")
        )
      }
      return (picture, picture.warning)
    }
    do {
      guard let picture = try picture(at: image.source) else { return (try picture(at: fallback), nil) }
      // A file that is cut off has a good header, so only decoding it tells whether the fallback is needed.
      let dot = PixelRect(width: 1, height: 1)
      _ = try store.layer(of: picture, over: dot.rect, area: dot, assets: self)
      return (picture, picture.warning)
    } catch let error as RiffleError where error.kind == .input {
      return (try picture(at: fallback), Diagnostic(.note, "\(error.diagnostics[0].message); the fallback is drawn"))
    }
  }

  /// Nil for an empty source.
  func picture(at source: String) throws -> Picture? {
    guard !source.isEmpty else { return nil }
    try cancellation.check()
    if let picture = pictures[source] { return picture }
    do {
      let picture = try store.picture(at: source, assets: self)
      pictures[source] = picture
      return picture
    } catch {
      hasFailedToRead = true
      throw error
    }
  }

  /// Runs `layout`, which stops at the first picture that cannot be read. The error then names the others in `views` too.
  package func namingEveryBadPicture<Result>(in views: [View], _ layout: () throws -> Result) throws -> Result {
    do {
      return try layout()
    } catch var error as RiffleError where error.kind == .input && hasFailedToRead {
      for view in views {
        try view.forEachImage { image, view in
          guard error.diagnostics.count < 20 else { return }
          do {
            _ = try view.placingErrors { try picture(for: image) }
          } catch let other as RiffleError where other.kind == .input {
            error.diagnostics += other.diagnostics.filter { new in
              !error.diagnostics.contains { $0.message == new.message }
            }
          }
        }
      }
      throw error
    }
  }
}
