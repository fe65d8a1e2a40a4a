import RiffleSyntax

/// The utilities for backgrounds, borders and pictures.
extension Utility {
  static let paint: [[Utility]] = [background, stops, outline, pictures] + gradients + borders + corners

  static let places = Value.words(
    "center top right bottom left top-left=left_top top-right=right_top bottom-left=left_bottom "
      + "bottom-right=right_bottom left-top=left_top right-top=right_top left-bottom=left_bottom "
      + "right-bottom=right_bottom")

  /// The utilities that backgrounds and masks have alike.
  static func layer(_ root: String, _ property: String) -> [Utility] {
    let sides = ["center", "top", "right", "bottom", "left"]
    let image = Value.arbitrary(hints: ["image", "url"]) { $0.contains("gradient(") || $0.contains("url(") }
    let size = Value.arbitrary(hints: ["length", "size", "bg-size"]) { $0 == "cover" || $0 == "contain" }
    let place = Value.arbitrary(hints: ["position", "percentage"]) { text in
      text.looksLikeLength || sides.contains { text.hasPrefix($0) }
    }
    let repeats = Value.words("repeat no-repeat repeat-x repeat-y repeat-round=round repeat-space=space")
    return [
      Utility(root, property + "Image", [.words("none"), image]),
      Utility(root, property + "Size", [.words("auto cover contain"), size]),
      Utility(root, property + "Position", [places, place]), Utility(root, property + "Repeat", [repeats]),
      Utility(root + "-size", property + "Size", [.arbitrary]),
      Utility(root + "-position", property + "Position", [.arbitrary]),
    ]
  }

  private static let background: [Utility] = {
    let boxes = "border=border-box padding=padding-box content=content-box"
    return layer("bg", "background") + [
      Utility("bg", "backgroundColor", [.color]), Utility("bg-clip", "backgroundClip", [.words(boxes + " text")]),
      Utility("bg-origin", "backgroundOrigin", [.words(boxes)]),
      Utility("bg-blend", "backgroundBlendMode", [blendModes]),
    ]
  }()

  private static let gradients: [[Utility]] = {
    let sides = Value.words(
      "to-t=to_top to-tr=to_top_right to-r=to_right to-br=to_bottom_right to-b=to_bottom to-bl=to_bottom_left "
        + "to-l=to_left to-tl=to_top_left")
    let angle = Value { argument in
      Value.whole("deg").read(argument).map { argument.isNegative ? "-" + $0 : $0 }
    }
    let start = Value { argument in angle.read(argument).map { "from " + $0 } }
    return [
      [gradient("bg-linear", "linear", [sides, angle])],
      [
        gradient("bg-gradient", "linear", [sides]), gradient("bg-radial", "radial", [.bare("")]),
        gradient("bg-conic", "conic", [.bare(""), start]),
      ],
    ]
  }()

  /// The modifier names the colour space that the stops are mixed in.
  private static func gradient(_ root: String, _ kind: String, _ geometries: [Value]) -> Utility {
    Utility(root: root) { argument in
      if let text = argument.arbitrary {
        let own: [Setting] = [("--gradient", kind), ("--gradient-geometry", text)]
        return argument.modifier == nil && !argument.isNegative ? own : nil
      }
      guard let geometry = geometries.lazy.compactMap({ $0.read(argument) }).first,
        !argument.isNegative || geometry.hasSuffix("deg")
      else { return nil }
      let space = argument.modifier ?? "oklab"
      let isHue = ["longer", "shorter", "increasing", "decreasing"].contains(space)
      let method =
        TailwindClass.bracketed(space).map(TailwindClass.decoded) ?? (isHue ? "in oklch \(space) hue" : "in \(space)")
      return [("--gradient", kind), ("--gradient-geometry", geometry.isEmpty ? method : "\(geometry) \(method)")]
    }
  }

  private static let stops =
    ["from", "via", "to"].flatMap {
      [Utility($0, "--\($0)-position", [.percentage, .arbitraryLength]), Utility($0, "--\($0)", [.color])]
    } + [.fixed("via-none", ["--via": ""])]

  private static let lineWidths: [Value] = [.bare("1px"), .whole("px"), .arbitraryLength]

  private static let borders: [[Utility]] = ([[("", [""])]] + sideGroups).map { group in
    group.flatMap { suffix, sides -> [Utility] in
      let root = suffix.isEmpty ? "border" : "border-" + suffix
      func properties(_ part: String) -> String { sides.map { "border" + $0 + part }.joined(separator: " ") }
      let styles = [Utility(root, "borderStyle", [.words("solid dashed dotted double hidden none")])]
      return [Utility(root, properties("Width"), lineWidths), Utility(root, properties("Color"), [.color])]
        + (suffix.isEmpty ? styles : [])
    }
  }

  private static let corners: [[Utility]] = [
    ("", [""]), ("-s", ["TopLeft", "BottomLeft"]), ("-e", ["TopRight", "BottomRight"]), ("-ss", ["TopLeft"]),
    ("-se", ["TopRight"]), ("-ee", ["BottomRight"]), ("-es", ["BottomLeft"]), ("-t", ["TopLeft", "TopRight"]),
    ("-l", ["TopLeft", "BottomLeft"]), ("-tl", ["TopLeft"]), ("-r", ["TopRight", "BottomRight"]), ("-tr", ["TopRight"]),
    ("-b", ["BottomRight", "BottomLeft"]), ("-br", ["BottomRight"]), ("-bl", ["BottomLeft"]),
  ].map { (suffix: String, corners: [String]) in
    let radii: [Value] = [.bare("4px"), .theme("radius"), .words("none=0 full=1000000px"), .arbitrary]
    return [Utility("rounded" + suffix, corners.map { "border\($0)Radius" }.joined(separator: " "), radii)]
  }

  private static let outline = [
    Utility("outline", "outlineWidth", lineWidths, also: [("--outline", "solid")]),
    Utility("outline", "outlineStyle", [.words("solid dashed dotted double none hidden=none")]),
    Utility("outline", "outlineColor", [.color]),
    Utility("outline-offset", "outlineOffset", [.whole("px"), .arbitrary], isSigned: true),
  ]

  private static let pictures = [
    Utility("object", "objectFit", [.words("contain cover fill none scale-down")]),
    Utility("object", "objectPosition", [places, .arbitrary]),
  ]
}
