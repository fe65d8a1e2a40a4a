import RiffleCore

/// Text settings with every inherited value filled in.
package struct ResolvedTextStyle: Sendable, Hashable {
  package var fontFamily = "Inter"
  package var fontSize = 16.0
  package var fontWeight = 400
  package var fontStyle = TextStyle.FontStyle.normal
  package var color = Color.black
  package var lineHeight = 1.2
  package var letterSpacing = 0.0
  package var textAlign = TextStyle.Alignment.start
  package var wordBreak = TextStyle.WordBreak.breakWord
  package var textShadow: [Shadow] = []
  package var textStroke: Border?
  package var values = PropertyValues()

  package init() {}

  /// The style of a child that sets `own`.
  package func applying(_ own: TextStyle) -> ResolvedTextStyle {
    var style = self
    style.fontFamily = own.fontFamily ?? fontFamily
    style.fontSize = own.fontSize ?? fontSize
    style.fontWeight = own.fontWeight ?? fontWeight
    style.fontStyle = own.fontStyle ?? fontStyle
    style.color = own.color ?? color
    style.lineHeight = own.lineHeight ?? lineHeight
    style.letterSpacing = own.letterSpacing ?? letterSpacing
    style.textAlign = own.textAlign ?? textAlign
    style.wordBreak = own.wordBreak ?? wordBreak
    style.values = own.values.inheriting(from: values)
    style.textShadow = own.textShadow ?? textShadow
    style.textStroke = own.textStroke ?? textStroke
    guard !style.values.isEmpty else { return style }
    if own.lineHeight != nil { style.values[own: .otherLineHeight] = nil }
    style.settleWrapping(by: own)
    return style
  }
}
