internal import CCairo
import RiffleCore
import RiffleViews

/// What Unicode says of one line of source text, as Pango works it out: directions, and where it may wrap.
struct TextAnalysis {
  let isRightToLeft: Bool
  /// The bidirectional level of each scalar. Odd levels run right to left.
  let levels: [UInt8]
  /// Whether a line may start at each scalar.
  private(set) var mayStartLine: [Bool]

  /// `text` has no line break and no control character.
  init(_ text: String, direction given: TextStyle.Direction) throws {
    let (size, count) = (Int32(text.utf8.count), text.unicodeScalars.count)
    var direction =
      given == .auto ? PANGO_DIRECTION_WEAK_LTR : given == .rtl ? PANGO_DIRECTION_RTL : PANGO_DIRECTION_LTR
    let found = pango_log2vis_get_embedding_levels(text, size, &direction)
    levels = Array(UnsafeBufferPointer(start: found, count: count))
    g_free(found)
    isRightToLeft = direction == PANGO_DIRECTION_RTL

    var attributes = [PangoLogAttr](repeating: PangoLogAttr(), count: count + 1)
    // A fixed language keeps the locale out of it. Scripts that need a dictionary, such as Thai, still get theirs.
    pango_get_log_attrs(text, size, -1, pango_language_from_string("en"), &attributes, Int32(count + 1))
    mayStartLine = attributes.dropLast().map { $0.is_line_break != 0 }

    guard size > count, text.unicodeScalars.contains(where: Self.needsDictionary) else { return }
    let (starts, needs) = (try ICUText.loaded.get().lineStarts(in: text), text.unicodeScalars.map(Self.needsDictionary))
    for index in 1..<count where needs[index - 1] && needs[index] { mayStartLine[index] = starts[index] }
  }

  /// Whether a character is Lao, Myanmar or Khmer. They have no spaces between words, and Pango has no list of them.
  private static func needsDictionary(_ scalar: Unicode.Scalar) -> Bool {
    switch scalar.value {
    case 0x0E80...0x0EFF, 0x1000...0x109F, 0x1780...0x17FF, 0xA9E0...0xA9FF, 0xAA60...0xAA7F: true
    default: false
    }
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
