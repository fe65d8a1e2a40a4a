internal import CCairo
import RiffleCore

/// What Unicode says of one line of source text, as Pango works it out: directions, and where it may wrap.
struct TextAnalysis {
  let isRightToLeft: Bool
  /// The bidirectional level of each scalar. Odd levels run right to left.
  let levels: [UInt8]
  /// Whether a line may start at each scalar.
  let mayStartLine: [Bool]

  /// `text` has no line break and no control character.
  init(_ text: String) {
    let (size, count) = (Int32(text.utf8.count), text.unicodeScalars.count)
    var direction = PANGO_DIRECTION_WEAK_LTR
    let found = pango_log2vis_get_embedding_levels(text, size, &direction)
    levels = Array(UnsafeBufferPointer(start: found, count: count))
    g_free(found)
    isRightToLeft = direction == PANGO_DIRECTION_RTL

    var attributes = [PangoLogAttr](repeating: PangoLogAttr(), count: count + 1)
    // A fixed language keeps the locale out of it. Scripts that need a dictionary, such as Thai, still get theirs.
    pango_get_log_attrs(text, size, -1, pango_language_from_string("en"), &attributes, Int32(count + 1))
    mayStartLine = attributes.dropLast().map { $0.is_line_break != 0 }
  }

  /// Refuses what no language needs, and what takes HarfBuzz or FriBidi quadratic time.
  static func checkComplexity(of text: String) throws {
    guard text.utf8.count > 256 else { return }
    var (marks, isolates) = (0, 0)
    for scalar in text.unicodeScalars {
      let isMark =
        !scalar.isASCII && (scalar.properties.isGraphemeExtend || scalar.properties.isDefaultIgnorableCodePoint)
      marks = isMark ? marks + 1 : 0
      if (0x2066...0x2068).contains(scalar.value) { isolates += 1 }
      guard marks <= 256 else {
        throw RiffleError.input(
          "the text has over 256 combining or invisible marks in a row", remedy: "remove some of them")
      }
      guard isolates <= 2000 else {
        throw RiffleError.input("the text has over 2,000 directional isolates", remedy: "split it into several texts")
      }
    }
  }
}
