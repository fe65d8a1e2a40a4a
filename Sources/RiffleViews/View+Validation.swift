import RiffleCore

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
          try view.layout.validate()
          try view.appearance.validate()
          try view.textStyle.validate()
          switch view.content {
          case .box(let children): if !children.isEmpty { pending.append((children, depth + 1)) }
          case .text(let text): try text.validate(limits: limits)
          case .image(let image):
            try Allowed.fraction.check(image.focus.x, "focus")
            try Allowed.fraction.check(image.focus.y, "focus")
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

/// The kinds of number in a view.
private enum Allowed {
  static let offset = AllowedRange(-1e6...1e6)
  static let size = AllowedRange(0...1e6)
  static let ratio = AllowedRange(aboveZeroUpTo: 1e6)
  static let fraction = AllowedRange(0...1)
  static let fontSize = AllowedRange(aboveZeroUpTo: 4096)
  static let fontWeight = AllowedRange(1...1000)
  static let lineHeight = AllowedRange(0...100)
  static let lineCount = AllowedRange(1...1e6)
}

extension AllowedRange {
  fileprivate func check(_ length: Length?, _ name: @autoclosure () -> String) throws {
    switch length {
    case .points(let points): try check(points, name())
    case .percent(let share): try check(share, name(), unit: "%")
    case nil: break
    }
  }
}

extension Layout {
  fileprivate func validate() throws {
    try Allowed.size.check(width, "width")
    try Allowed.size.check(height, "height")
    try Allowed.size.check(minWidth, "minWidth")
    try Allowed.size.check(minHeight, "minHeight")
    try Allowed.size.check(maxWidth, "maxWidth")
    try Allowed.size.check(maxHeight, "maxHeight")
    try Allowed.ratio.check(aspectRatio, "aspectRatio")
    try Allowed.size.check(padding, "padding")
    try Allowed.offset.check(margin, "margin")
    try Allowed.size.check(flexGrow, "flexGrow")
    try Allowed.size.check(flexShrink, "flexShrink")
    try Allowed.size.check(flexBasis, "flexBasis")
    try Allowed.size.check(rowGap, "rowGap")
    try Allowed.size.check(columnGap, "columnGap")
    try Allowed.offset.check(left, "left")
    try Allowed.offset.check(top, "top")
    try Allowed.offset.check(right, "right")
    try Allowed.offset.check(bottom, "bottom")
  }
}

extension Appearance {
  /// Throws unless every number is safe to draw with.
  package func validate() throws {
    for fill in background { try fill.validate() }
    for shadow in shadows { try shadow.validate() }
    try Allowed.size.check(border?.width, "the border's width")
    try Allowed.size.check(borderRadius.topLeft, "borderRadius")
    try Allowed.size.check(borderRadius.topRight, "borderRadius")
    try Allowed.size.check(borderRadius.bottomRight, "borderRadius")
    try Allowed.size.check(borderRadius.bottomLeft, "borderRadius")
    try Allowed.fraction.check(opacity, "opacity")
    try Allowed.offset.check(rotate, "rotate")
  }
}

extension Fill {
  fileprivate func validate() throws {
    let stops: [ColorStop]
    switch self {
    case .color: return
    case .linearGradient(let gradient):
      stops = gradient.stops
      if case .angle(let degrees) = gradient.direction { try Allowed.offset.check(degrees, "a gradient's angle") }
    case .radialGradient(let gradient):
      stops = gradient.stops
      try Allowed.offset.check(gradient.centerX, "a gradient's centerX")
      try Allowed.offset.check(gradient.centerY, "a gradient's centerY")
      if case .radii(let across, let down) = gradient.extent {
        try Allowed.size.check(across, "a gradient's radius")
        try Allowed.size.check(down, "a gradient's radius")
      }
    }
    guard !stops.isEmpty else { throw RiffleError.input("a gradient has no colours", remedy: "give it two or more") }
    for stop in stops { try Allowed.offset.check(stop.position, "a colour stop's position") }
  }
}

extension Shadow {
  fileprivate func validate() throws {
    try Allowed.offset.check(x, "a shadow's x")
    try Allowed.offset.check(y, "a shadow's y")
    try Allowed.size.check(blur, "a shadow's blur")
    try Allowed.offset.check(spread, "a shadow's spread")
  }
}

extension TextStyle {
  /// Throws unless every number is safe to lay out and draw with.
  package func validate() throws {
    try Allowed.fontSize.check(fontSize, "fontSize")
    try Allowed.fontWeight.check(fontWeight, "fontWeight")
    try Allowed.lineHeight.check(lineHeight, "lineHeight")
    try Allowed.offset.check(letterSpacing, "letterSpacing")
    try Allowed.size.check(textStroke?.width, "the textStroke's width")
    for shadow in textShadow ?? [] { try shadow.validate() }
  }
}

extension Text {
  fileprivate func validate(limits: Limits) throws {
    try Allowed.lineCount.check(maxLines, "maxLines")
    try Allowed.fontSize.check(minFontSize, "minFontSize")
    var bytes = 0
    for span in spans {
      try Allowed.fontSize.check(span.fontSize, "a span's fontSize")
      try Allowed.fontWeight.check(span.fontWeight, "a span's fontWeight")
      if case .string(let string) = span.content { bytes += string.utf8.count } else { bytes += 1 }
    }
    // Bytes are free to count, and there are never fewer of them than characters.
    if bytes > limits.textLength { try limits.check(.textLength, string.unicodeScalars.count, of: "the text") }
  }
}
