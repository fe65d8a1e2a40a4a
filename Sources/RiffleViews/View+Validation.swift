import RiffleCore
import RiffleSyntax

extension View {
  /// Throws unless the tree is within `limits` and every number in it is safe to lay out and draw.
  package func validate(limits: Limits) throws {
    let (deepest, most) = (limits[.nesting], limits[.views])
    var (pending, count) = ([(views: [self], depth: 1)], 0)
    while let (views, depth) = pending.popLast() {
      for view in views {
        count += 1
        try view.placingErrors {
          if depth > deepest { try limits.check(.nesting, depth, of: "the view tree") }
          if count > most { try limits.check(.views, count, of: "the view tree") }
          try view.shared.validate()
          switch view.content {
          case .box(let children): if !children.isEmpty { pending.append((children, depth + 1)) }
          case .text(let text): try text.validate(limits: limits)
          case .image(let image):
            try Scalar.fraction.check(image.focus.x, "focus")
            try Scalar.fraction.check(image.focus.y, "focus")
          }
        }
      }
    }
  }
}

extension [View] {
  /// Counts the text of a card before any of it is set. Placeholders and aliases can repeat a long one in every view.
  package func checkTotalText(limits: Limits) throws {
    var characters = 0
    func count(in view: View) throws {
      for child in view.children { try count(in: child) }
      guard case .text(let text) = view.content else { return }
      for span in text.spans {
        if case .string(let string) = span.content {
          characters += string.unicodeScalars.count
        } else {
          characters += 1
        }
      }
      try limits.check(.textLength, characters / 5, of: "a fifth of all the text in the card", at: view.location)
    }
    try forEach(count)
  }
}

private enum AllowedText {
  static let (lines, size, weight) = (Scalar.lineCount.optional, Scalar.fontSize.optional, Scalar.fontWeight.optional)
}

extension Text {
  fileprivate func validate(limits: Limits) throws {
    try AllowedText.lines.check(maxLines, "maxLines")
    try AllowedText.size.check(minFontSize, "minFontSize")
    var bytes = 0
    for span in spans {
      try AllowedText.size.check(span.fontSize, "a span's fontSize")
      try AllowedText.weight.check(span.fontWeight, "a span's fontWeight")
      if case .string(let string) = span.content { bytes += string.utf8.count } else { bytes += 1 }
    }
    // Bytes are free to count, and there are never fewer of them than characters.
    if bytes > limits.textLength { try limits.check(.textLength, string.unicodeScalars.count, of: "the text") }
  }
}
