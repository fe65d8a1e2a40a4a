import RiffleCore
import RiffleViews

/// Measures without fonts or files. A text is the widths of its words, such as "30 12", on lines as high as the font
/// size. An image's source is its size.
final class BlockMeasurer: ContentMeasurer {
  private(set) var textsMeasured = 0

  func measure(_ text: Text, style: ResolvedTextStyle, width: TextWidth) throws -> TextMetrics {
    textsMeasured += 1
    let limit: Double =
      switch width {
      case .narrowest: 0
      case .widest: .infinity
      case .atMost(let limit): limit
      }
    var lines: [Double] = []
    for word in try numbers(in: text.string) {
      if let last = lines.last, last + word <= limit + 0.001 {
        lines[lines.count - 1] += word
      } else {
        lines.append(word)
      }
    }
    let size = Size(width: lines.max() ?? 0, height: Double(lines.count) * style.fontSize)
    return TextMetrics(size: size, baseline: style.fontSize * 0.75)
  }

  func naturalSize(of image: Image) throws -> Size? {
    let sides = try numbers(in: image.source)
    return sides.count == 2 ? Size(width: sides[0], height: sides[1]) : nil
  }

  func layout(_ root: some ViewConvertible, width: Double = 400, height: Double = 300) throws -> LayoutNode {
    try Flexbox.layout(
      root.view, size: Size(width: width, height: height), inheriting: ResolvedTextStyle(), measurer: self)
  }

  private func numbers(in text: String) throws -> [Double] {
    try text.split(separator: " ").map {
      guard let number = Double($0) else { throw RiffleError.input("\($0) is not a number") }
      return number
    }
  }
}

extension LayoutNode {
  /// The frames of this node and of all below it, parents first.
  var frames: [Rect] { [frame] + children.flatMap(\.frames) }
}
