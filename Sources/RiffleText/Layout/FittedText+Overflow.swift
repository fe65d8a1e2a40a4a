import RiffleCore

extension FittedText {
  /// It is the same for every row, so that the rows are listed under one note.
  static let ellipsisNote = Diagnostic(
    .note, "some of the text does not fit, and an ellipsis stands for it",
    remedy: "if all of it must show, \(option: "no-ellipsis") makes this an error")

  var ellipsisError: RiffleError {
    .input(
      "\(subject) does not fit, and no ellipsis is allowed",
      remedy: "shorten it, or give it more room, more lines or a lower `minFontSize`")
  }

  private var subject: String {
    let words = paragraph.text.string.prefix(30)
    return "the text \((words + (words.count == 30 ? "…" : "")).quoted)"
  }

  /// A warning if the text sticks out of `box`, or of the part of the card that is `visible`.
  package func overflow(in box: Rect, visible: Rect?) -> Diagnostic? {
    guard !lines.isEmpty else { return nil }
    let extent = extent(in: box)
    func warning(_ message: String) -> Diagnostic {
      let own = paragraph.text
      let keys = [
        "`flexShrink: 0`", own.minFontSize == nil ? "`minFontSize`" : nil,
        paragraph.maxLines == nil ? "`maxLines`" : nil,
      ]
      let remedy = "give it more room, or set \(keys.compactMap { $0 }.joined(separator: " or "))"
      return Diagnostic(.warning, "\(subject) \(message)", remedy: remedy)
    }
    func points(_ length: Double) -> String { length.rounded().plain }
    if extent.height > box.height + spareHeight {
      return warning("is too tall for its box: it needs \(points(extent.height)) points and has \(points(box.height))")
    }
    // `textOverflow: clip` says that lines are meant to be cut off.
    let mayBeWide = paragraph.style.textOverflow == .clip
    if extent.width > box.width + 1, !mayBeWide {
      return warning("is too wide for its box: it needs \(points(extent.width)) points and has \(points(box.width))")
    }
    // A long word may fairly be split, but a short one only is when its box has been squeezed.
    if box.width < 5 * fontSize, !isTruncated, lines.contains(where: \.splitsWord) {
      return warning("has a word split across lines, in a box \(points(box.width)) points wide")
    }
    guard let seen = visible?.intersection(extent) else { return nil }
    let isCut = seen.width < extent.width - 1 && !mayBeWide || seen.height < extent.height - spareHeight
    return isCut ? warning("is cut off by the edge of the card, of the canvas or of a view that clips") : nil
  }
}
