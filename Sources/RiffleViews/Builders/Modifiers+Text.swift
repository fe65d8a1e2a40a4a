import RiffleCore

// The text keys, which a view's children inherit.
extension ViewConvertible {
  /// Sets the font family, or several with commas between them.
  public func fontFamily(_ family: String) -> View { changed { $0.textStyle.fontFamily = family } }

  /// Sets the font size, in points.
  public func fontSize(_ size: Double) -> View { changed { $0.textStyle.fontSize = size } }

  /// Sets the font weight, from 1 to 1000. Bold is 700.
  public func fontWeight(_ weight: Int) -> View { changed { $0.textStyle.fontWeight = weight } }

  /// Makes text upright or italic.
  public func fontStyle(_ style: TextStyle.FontStyle) -> View { changed { $0.textStyle.fontStyle = style } }

  /// Sets the colour of text.
  public func color(_ color: Color) -> View { changed { $0.textStyle.color = color } }

  /// Sets the distance between baselines, as a multiple of the font size.
  public func lineHeight(_ multiple: Double) -> View { changed { $0.textStyle.lineHeight = multiple } }

  /// Sets the extra room between letters, in points.
  public func letterSpacing(_ spacing: Double) -> View { changed { $0.textStyle.letterSpacing = spacing } }

  /// Sets where lines sit in their box.
  public func textAlign(_ alignment: TextStyle.Alignment) -> View { changed { $0.textStyle.textAlign = alignment } }

  /// Sets where a line may end.
  public func wordBreak(_ rule: TextStyle.WordBreak) -> View { changed { $0.textStyle.wordBreak = rule } }

  /// Casts a shadow under the letters.
  public func textShadow(x: Double = 0, y: Double = 0, blur: Double = 0, color: Color = Shadow().color) -> View {
    textShadow([Shadow(x: x, y: y, blur: blur, color: color)])
  }

  /// Casts several shadows under the letters, topmost first.
  public func textShadow(_ shadows: [Shadow]) -> View { changed { $0.textStyle.textShadow = shadows } }

  /// Draws an outline that reaches `width` points outside the letters.
  public func textStroke(width: Double = 1, color: Color = .black) -> View {
    changed { $0.textStyle.textStroke = Border(width: width, color: color) }
  }
}
