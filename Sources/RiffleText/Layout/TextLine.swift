import RiffleCore
import RiffleViews

/// A glyph and its place, in ems.
package struct ShapedGlyph: Sendable {
  package var id: UInt32
  /// The first character that it stands for, as an index into its run's `scalars`.
  package var cluster: Int
  package var advance: Double
  package var offset: Point
  /// Whether the text on either side of its cluster's start is shaped the same without the other.
  var isSafeToBreak = false
}

/// One line of text at its place, in points.
package struct TextLine {
  /// Neighbouring glyphs of one font, size and colour, or one icon.
  package struct Run {
    package enum Content {
      /// From left to right, with the characters that they stand for.
      case glyphs([ShapedGlyph], scalars: ArraySlice<UInt32>)
      /// A picture as high as the font size, centred on the font's capitals.
      case icon(source: String, width: Double, advance: Double)
    }

    package var content: Content
    package var font: Font
    package var size: Double
    package var color: Color
    /// The lines under and through it.
    package var rules: [Font.Rule]
    package var edge: TextEdge?
    /// How far an icon is raised, in points. Glyphs and rules have that in their offsets.
    package var iconRise = 0.0
  }

  /// The left end of the baseline.
  package var origin: Point
  /// What each space grows by in a justified line.
  package var wordSpacing: Double
  /// From left to right.
  package var runs: [Run]
  package var decorations: [Decoration] = []
}
