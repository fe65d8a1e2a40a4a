import Glibc

/// Text as a key: it equals only text with the same bytes.
///
/// `String` takes `é` composed and decomposed for the same, and U+795E for U+FA19. Files, URLs and glyphs do not.
package struct ExactString: Sendable, Hashable, Comparable {
  package let text: String

  package init(_ text: String) { self.text = text }

  package static func == (a: Self, b: Self) -> Bool {
    var (first, second) = (a.text, b.text)
    return first.withUTF8 { mine in
      second.withUTF8 { theirs in
        guard let start = mine.baseAddress, let other = theirs.baseAddress, mine.count == theirs.count else {
          return mine.count == theirs.count
        }
        return memcmp(start, other, mine.count) == 0
      }
    }
  }

  package static func < (a: Self, b: Self) -> Bool { a.text.utf8.lexicographicallyPrecedes(b.text.utf8) }

  package func hash(into hasher: inout Hasher) {
    var text = text
    text.withUTF8 { hasher.combine(bytes: UnsafeRawBufferPointer($0)) }
  }
}
