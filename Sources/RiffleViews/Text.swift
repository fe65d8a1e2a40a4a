import RiffleCore

/// A paragraph. Its font and colour come from the ``TextStyle`` of its view and of those above it.
public struct Text: Sendable, Hashable {
  /// A stretch of a paragraph with a style of its own.
  public struct Span: Sendable, Hashable {
    /// What a span holds.
    @nonexhaustive
    public enum Content: Sendable, Hashable {
      /// Characters, drawn as they are.
      case string(String)
      /// The source of an image that flows as a glyph, as high as the font size.
      case icon(String)

      /// Compares bytes. Text that Unicode calls equivalent can take other glyphs, or name another file.
      public static func == (a: Content, b: Content) -> Bool {
        switch (a, b) {
        case (.string(let a), .string(let b)), (.icon(let a), .icon(let b)): a.utf8.elementsEqual(b.utf8)
        default: false
        }
      }
    }

    /// Smaller letters, off the baseline.
    @nonexhaustive
    public enum Script: Sendable, Hashable {
      case `subscript`, superscript
    }

    /// What the span holds.
    public var content: Content
    /// A weight from 1 to 1000 in place of the paragraph's.
    public var fontWeight: Int?
    /// A size in points in place of the paragraph's.
    public var fontSize: Double?
    /// A colour in place of the paragraph's.
    public var color: Color?
    /// Whether it is italic even if the paragraph is not.
    public var isItalic = false
    /// Whether it has a line under it.
    public var isUnderlined = false
    /// Whether it has a line through it.
    public var isStruckThrough = false
    /// A family, or several with commas between them, in place of the paragraph's.
    public var fontFamily: String?
    /// The subscripts and superscripts that it is in, outermost first. Each makes it smaller and moves it.
    public var scripts: [Script] = []

    /// Whether it is a `<br>`, which ends a line whatever `whiteSpace` says.
    package var isLineBreak = false

    /// A `<br>` in this span's style.
    package var asLineBreak: Span {
      var span = self
      (span.content, span.isLineBreak) = (.string("\n"), true)
      return span
    }

    /// What each subscript or superscript divides the font size by, as CSS's `smaller` does.
    package static let scriptRatio = 1.2

    /// Creates a span in the paragraph's style.
    public init(_ content: Content) { self.content = content }
  }

  /// The paragraph, in order.
  public var spans: [Span]
  /// The most lines to draw. What does not fit ends in an ellipsis.
  public var maxLines: Int?
  /// The smallest size, in points, that the text may shrink to in order to fit its box.
  public var minFontSize: Double?

  /// Creates a paragraph in one style.
  public init(_ string: String, maxLines: Int? = nil, minFontSize: Double? = nil) {
    self.init(spans: [Span(.string(string))], maxLines: maxLines, minFontSize: minFontSize)
  }

  /// Creates a paragraph from styled spans.
  public init(spans: [Span], maxLines: Int? = nil, minFontSize: Double? = nil) {
    self.spans = spans
    self.maxLines = maxLines
    self.minFontSize = minFontSize
  }

  /// The characters, with U+FFFC for each icon.
  package var string: String {
    spans.map { if case .string(let string) = $0.content { string } else { "\u{FFFC}" } }.joined()
  }
}

extension Text.Span: ExpressibleByStringInterpolation {
  /// Creates a span in the paragraph's style, so that `Text(spans: ["Pay ", .icon("gem.svg")])` reads as it is drawn.
  public init(stringLiteral string: String) { self.init(.string(string)) }

  /// Characters in a style of their own.
  public static func styled(
    _ string: String, fontWeight: Int? = nil, fontSize: Double? = nil, color: Color? = nil, isItalic: Bool = false,
    isUnderlined: Bool = false, isStruckThrough: Bool = false
  ) -> Self {
    var span = Self(.string(string))
    (span.fontWeight, span.fontSize, span.color) = (fontWeight, fontSize, color)
    (span.isItalic, span.isUnderlined, span.isStruckThrough) = (isItalic, isUnderlined, isStruckThrough)
    return span
  }

  /// An image that flows as a glyph, as high as the font size.
  public static func icon(_ source: String) -> Self { Self(.icon(source)) }
}
