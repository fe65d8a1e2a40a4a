import RiffleSyntax

/// The utilities for a view's size and place. Of two that set one property, that in the later group wins.
extension Utility {
  static let layout: [[Utility]] = display + offsets + sizes + flex + spacing

  private static let display: [[Utility]] = [
    [
      Utility(
        "line-clamp", "lineClamp", [.whole(), .arbitrary], also: [("overflow", "hidden"), ("display", "block")]),
      .fixed("line-clamp-none", ["lineClamp": "none", "overflow": "visible", "display": "block"]),
      .fixed("truncate", ["overflow": "hidden", "textOverflow": "ellipsis", "whiteSpace": "nowrap"]),
    ],
    ["block", "flex", "inline-flex", "inline", "inline-block", "grid", "inline-grid", "table", "contents", "list-item"]
      .map { .fixed($0, ["display": $0]) } + [.fixed("hidden", ["display": "none"])],
    ["relative", "absolute", "static", "fixed", "sticky"].map { .fixed($0, ["position": $0]) },
    [
      .fixed("visible", ["visibility": "visible"]), .fixed("invisible", ["visibility": "hidden"]),
      .fixed("collapse", ["visibility": "hidden"]),
      Utility("box", "boxSizing", [.words("border=border-box content=content-box")]),
      Utility("z", "zIndex", [.whole(), .words("auto"), .arbitrary], isSigned: true),
      Utility("order", "order", [.whole(), .words("first=-9999 last=9999 none=0"), .arbitrary], isSigned: true),
      Utility("aspect", "aspectRatio", [.words("auto square=1"), .theme("aspect"), ratio, .arbitrary]),
      Utility("float", "float", [.words("left right start end none")]),
    ],
    [("overflow", "overflow"), ("overflow-x", "overflowX"), ("overflow-y", "overflowY")].map {
      Utility($0, $1, [.words("visible hidden clip auto scroll")])
    },
  ]

  private static let ratio = Value(takesModifier: true) { argument in
    guard let width = argument.name, let height = argument.modifier else { return nil }
    return Double(decimal: width) == nil || Double(decimal: height) == nil ? nil : "\(width) / \(height)"
  }

  private static let offsets: [[Utility]] = [
    [("inset", "top right bottom left")], [("inset-x", "left right"), ("inset-y", "top bottom")],
    [("inset-s", "left"), ("start", "left"), ("inset-e", "right"), ("end", "right")],
    [("inset-bs", "top"), ("inset-be", "bottom")], ["top", "right", "bottom", "left"].map { ($0, $0) },
  ].map { (group: [(String, String)]) in
    group.map { Utility($0, $1, [.spacing, .fraction, .words("auto full=100%"), .arbitrary], isSigned: true) }
  }

  private static let sizes: [[Utility]] = {
    let words = "auto full=100% min=min-content max=max-content fit=fit-content"
    let viewport = " dvw=100vw dvh=100vh lvw=100vw lvh=100vh svw=100vw svh=100vh"
    let any: [Value] = [.spacing, .fraction, .arbitrary, .words(words + viewport)]
    let across = any + [.words("screen=100vw"), .theme("container")]
    let down = any + [.words("screen=100vh")]
    let screens = Value {
      $0.name.flatMap { $0.hasPrefix("screen-") ? Tailwind.theme["breakpoint\($0.dropFirst(6))"] : nil }
    }
    let named = [("w", "h"), ("inline", "block")].map { width, height in
      [
        Utility(width, "width", across), Utility("min-" + width, "minWidth", across),
        Utility("max-" + width, "maxWidth", across + [.words("none prose=65ch"), screens]),
        Utility(height, "height", down), Utility("min-" + height, "minHeight", down),
        Utility("max-" + height, "maxHeight", down + [.words("none")]),
      ]
    }
    return [[Utility("size", "width height", any)]] + named
  }()

  private static let flex: [[Utility]] = {
    let ends = "start=flex-start end=flex-end center stretch"
    let spread = ends + " normal between=space-between around=space-around evenly=space-evenly"
    let gap: [Value] = [.spacing, .arbitrary]
    return [
      [
        Utility("flex", "flexDirection", [.words("row row-reverse col=column col-reverse=column-reverse")]),
        Utility("flex", "flexWrap", [.words("wrap wrap-reverse nowrap")]),
        Utility("flex", "flex", [.whole(), .fraction, .words("auto initial none"), .arbitrary]),
        Utility(
          "basis", "flexBasis", [.spacing, .fraction, .words("auto full=100%"), .theme("container"), .arbitrary]),
        Utility("gap", "gap", gap), Utility("gap-x", "columnGap", gap), Utility("gap-y", "rowGap", gap),
        Utility(
          "place-content", "alignContent justifyContent",
          [.words("start end center stretch between=space-between around=space-around evenly=space-evenly")]),
        Utility("place-items", "alignItems", [.words("start end center stretch baseline")]),
        Utility("place-self", "alignSelf", [.words("auto start end center stretch")]),
      ],
      [("grow", "flexGrow"), ("flex-grow", "flexGrow"), ("shrink", "flexShrink"), ("flex-shrink", "flexShrink")].map {
        Utility($0, $1, [.bare("1"), .whole(), .arbitrary])
      },
      [
        Utility("justify", "justifyContent", [.words(spread)]), Utility("content", "alignContent", [.words(spread)]),
        Utility("items", "alignItems", [.words(ends + " baseline")]),
        Utility("self", "alignSelf", [.words(ends + " baseline auto")]),
      ],
    ]
  }()

  /// Rows are never mirrored, so a box starts at its left.
  static let sideGroups: [[(suffix: String, sides: [String])]] = [
    [("x", ["Left", "Right"]), ("y", ["Top", "Bottom"])],
    [("s", ["Left"]), ("e", ["Right"]), ("bs", ["Top"]), ("be", ["Bottom"])],
    [("t", ["Top"]), ("r", ["Right"]), ("b", ["Bottom"]), ("l", ["Left"])],
  ]

  private static let spacing: [[Utility]] = ([[("", [""])]] + sideGroups).map { group in
    group.flatMap { suffix, sides in
      [
        Utility("p" + suffix, sides.map { "padding" + $0 }.joined(separator: " "), [.spacing, .arbitrary]),
        Utility(
          "m" + suffix, sides.map { "margin" + $0 }.joined(separator: " "), [.spacing, .words("auto"), .arbitrary],
          isSigned: true),
      ]
    }
  }
}
