import RiffleCore
import RiffleViews

/// A paragraph wrapped, shrunk and cut to suit a box.
package struct FittedText {
  let paragraph: Paragraph
  /// The size that it is drawn at, in points.
  package private(set) var fontSize: Double
  private(set) var lines: [Paragraph.Line] = []
  /// Whether an ellipsis stands for some of it.
  package private(set) var isTruncated = false
  var notes: [Diagnostic] = []

  package var string: String { paragraph.text.string }
  package var style: ResolvedTextStyle { paragraph.style }
  package var lineCount: Int { lines.count }
  /// What is wrong with its fonts and its characters, and a note if some of it is left out.
  package var warnings: [Diagnostic] { paragraph.warnings + notes }

  /// What the paragraph's own lengths are multiplied by.
  package var factor: Double { fontSize / paragraph.style.fontSize }

  package var size: Size {
    Size(width: (lines.map(\.width).max() ?? 0) * factor, height: lines.map(\.height).reduce(0, +) * factor)
  }

  /// How far lines may stick out of a box before any ink does: a line has room above and below its letters.
  var spareHeight: Double {
    let size = paragraph.style.fontSize
    return fontSize * max(0.1, (paragraph.lineBox(of: paragraph.baseFont, size: size).height / size - 1) / 2 + 0.05)
  }

  /// The paragraph with every line as short as its words allow.
  init(narrowest paragraph: Paragraph) {
    self.paragraph = paragraph
    fontSize = paragraph.style.fontSize
    lines = paragraph.wrap(to: 0, splittingWords: false)
  }

  init(_ paragraph: Paragraph, width: Double, height: Double = .infinity, sizeStep: Double) {
    self.paragraph = paragraph
    fontSize = paragraph.style.fontSize
    if !wrap(width: width, height: height), let smallest = paragraph.text.minFontSize, smallest < fontSize {
      shrink(toAtLeast: smallest, step: sizeStep, width: width, height: height)
    }
    if let maxLines = paragraph.maxLines {
      truncate(to: max(1, maxLines), width: width, height: height)
    } else if paragraph.style.textOverflow == .ellipsis {
      truncate(to: lines.count, width: width, height: .infinity)
    }
  }

  /// Wraps at the present size, and tells whether all of the text fits with no word split.
  @discardableResult
  private mutating func wrap(width: Double, height: Double) -> Bool {
    lines = paragraph.wrap(to: width / factor, splittingWords: paragraph.style.splitsWords)
    return lines.count <= paragraph.maxLines ?? .max && !lines.contains(where: \.splitsWord)
      && size.width <= width + Paragraph.slack && size.height <= height + Paragraph.slack
  }

  /// Finds the largest multiple of `step` that fits.
  private mutating func shrink(toAtLeast smallest: Double, step: Double, width: Double, height: Double) {
    // A size that is a multiple but for rounding has been tried already.
    var (fitting, tooLarge) = ((smallest / step).rounded(.down), (fontSize / step - 1e-9).rounded(.up))
    while tooLarge - fitting > 1 {
      let middle = ((fitting + tooLarge) / 2).rounded(.down)
      fontSize = middle * step
      if wrap(width: width, height: height) { fitting = middle } else { tooLarge = middle }
    }
    fontSize = max(fitting * step, smallest)
    wrap(width: width, height: height)
  }

  private mutating func truncate(to maxLines: Int, width: Double, height: Double) {
    var (kept, room) = (0, (height + spareHeight) / factor)
    for line in lines.prefix(maxLines) {
      room -= line.height
      guard kept == 0 || room >= 0 else { break }
      kept += 1
    }
    let isCut = kept < lines.count
    lines.removeLast(lines.count - kept)
    for index in lines.indices
    where isCut && index == kept - 1 || lines[index].width > width / factor + Paragraph.slack {
      lines[index] = paragraph.ellipsized(lines[index], to: width / factor)
      isTruncated = true
    }
  }

  /// How far from the left of a box a line starts, in points.
  func indent(of line: Paragraph.Line, boxWidth: Double) -> Double {
    let spare = boxWidth - line.width * factor
    // A line that is too long sticks out at its end, whatever the alignment.
    guard spare > 0 else { return line.isRightToLeft ? spare : 0 }
    return switch paragraph.style.textAlign {
    case .left: 0
    case .right: spare
    case .center: spare / 2
    case .start: line.isRightToLeft ? spare : 0
    case .end: line.isRightToLeft ? 0 : spare
    case .justify: line.isRightToLeft && stretch(of: line, boxWidth: boxWidth) == 0 ? spare : 0
    }
  }

  /// What each space in a justified line grows by, in points.
  func stretch(of line: Paragraph.Line, boxWidth: Double) -> Double {
    guard paragraph.style.textAlign == .justify, !line.endsBlock else { return 0 }
    let spaces = paragraph.scalars[line.range].count { $0 == 0x20 }
    return spaces == 0 ? 0 : max(0, boxWidth - line.width * factor) / Double(spaces)
  }

  /// The box around the lines, when they are set in `box`.
  package func extent(in box: Rect) -> Rect {
    let left = lines.map { indent(of: $0, boxWidth: box.width) }.min() ?? 0
    let right = lines.map { indent(of: $0, boxWidth: box.width) + $0.width * factor }.max() ?? 0
    return Rect(x: box.x + left, y: box.y, width: right - left, height: size.height)
  }
}
