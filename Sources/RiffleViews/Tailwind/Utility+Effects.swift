import RiffleSyntax

/// The utilities for shadows, filters, transforms and masks. Most set one part of a property.
extension Utility {
  static let effects: [[Utility]] = [blending, shadows, rings, filters, masks] + transforms

  static let blendModes = Value.words(
    "normal multiply screen overlay darken lighten color-dodge color-burn hard-light soft-light difference exclusion "
      + "hue saturation color luminosity plus-darker plus-lighter")

  private static let blending: [Utility] = [
    Utility("opacity", "opacity", [Value { Argument(modifier: $0.name).opacity.map { "\($0)%" } }, .arbitrary]),
    Utility("mix-blend", "mixBlendMode", [blendModes]),
    .fixed("isolate", ["isolation": "isolate"]), .fixed("isolation-auto", ["isolation": "auto"]),
  ]

  private static let shadows: [Utility] = [
    ("shadow", [.bare(Tailwind.theme["shadow-sm"] ?? ""), .words("inner=inset_0_2px_4px_0_rgb(0_0_0/0.05)")]),
    ("inset-shadow", []), ("text-shadow", []),
    ("drop-shadow", [.bare("0 1px 2px rgb(0 0 0 / 0.1), 0 1px 1px rgb(0 0 0 / 0.06)")]),
  ].flatMap { (root: String, others: [Value]) -> [Utility] in
    let own = Value.arbitrary(hints: ["shadow"]) { $0.words.count > 1 }
    let sizes = others + [.theme(root), .words("none"), own]
    let size = Utility(root: root) { argument in
      guard !argument.isNegative, argument.modifier == nil || argument.opacity != nil,
        let list = sizes.lazy.compactMap({ $0.read(argument) }).first
      else { return nil }
      return [("--" + root, list), ("--\(root)-opacity", argument.opacity.map { "\($0)" } ?? "")]
    }
    return [size, Utility(root, "--\(root)-color", [.color])]
  }

  private static let rings =
    ["ring", "inset-ring", "ring-offset"].flatMap {
      [Utility($0, "--" + $0, [.bare("1px"), .whole("px"), .arbitraryLength]), Utility($0, "--\($0)-color", [.color])]
    } + [.fixed("ring-inset", ["--ring-inset": "inset"])]

  /// In the order that they apply.
  static let filterFunctions = [
    "blur", "brightness", "contrast", "grayscale", "hue-rotate", "invert", "opacity", "saturate", "sepia",
  ]

  private static let filters = [("", "filter"), ("backdrop-", "backdropFilter")].flatMap { prefix, property in
    let functions = filterFunctions.filter { $0 != "opacity" || !prefix.isEmpty }.map { name -> Utility in
      let values: [Value] =
        switch name {
        case "blur": [.bare("8px"), .theme("blur"), .words("none=0")]
        case "hue-rotate": [.whole("deg")]
        case "grayscale", "invert", "sepia": [.bare("100%"), .whole("%")]
        default: [.whole("%")]
        }
      return Utility(prefix + name, "--" + prefix + name, values + [.arbitrary], isSigned: name == "hue-rotate")
        .inside(name)
    }
    return functions + [
      .fixed(prefix + "filter", [:]), Utility(prefix + "filter", property, [.words("none"), .arbitrary]),
    ]
  }

  private static let transforms: [[Utility]] = {
    let distance: [Value] = [.spacing, .fraction, .words("full=100%"), .arbitrary]
    let (factor, angle): ([Value], [Value]) = ([.whole("%"), .arbitrary], [.whole("deg"), .arbitrary])
    let paired = [("translate", distance), ("scale", factor), ("skew", angle)]
    let others: [Utility] = [
      Utility("rotate", "rotate", angle + [.words("none=0")], isSigned: true),
      Utility("origin", "transformOrigin", [places, .arbitrary]),
      Utility("transform", "transform", [.words("none"), .arbitrary]),
      .fixed("translate-none", ["translate": "none"]), .fixed("scale-none", ["scale": "none"]),
      .fixed("transform", [:]), .fixed("transform-cpu", [:]), .fixed("transform-gpu", [:]),
    ]
    return [
      [Utility("scale", "scale", [.arbitrary], isSigned: true)],
      paired.map { Utility($0, "--\($0)-x --\($0)-y", $1, isSigned: true) },
      paired.flatMap { root, values in
        ["-x", "-y"].map { Utility(root + $0, "--" + root + $0, values, isSigned: true) }
      }, others,
    ]
  }()

  private static let masks: [Utility] = {
    let edges = [("x", "l r"), ("y", "t b")] + ["t", "r", "b", "l", "linear", "radial", "conic"].map { ($0, $0) }
    let stops = edges.flatMap { name, gradients in
      ["from", "to"].flatMap { end -> [Utility] in
        let (root, parts) = ("mask-\(name)-\(end)", gradients.split(separator: " ").map { "--mask-\($0)-\(end)" })
        let positions = parts.map { $0 + "-position" }.joined(separator: " ")
        return [
          Utility(root, positions, [.percentage, .spacing, .arbitraryLength]),
          Utility(root, parts.joined(separator: " "), [.color]),
        ]
      }
    }
    let extents = Value.words("closest-side closest-corner farthest-side farthest-corner")
    return layer("mask", "mask") + stops + [
      Utility("mask-linear", "--mask-linear-angle", [.whole("deg")], isSigned: true),
      Utility("mask-conic", "--mask-conic-angle", [.whole("deg")], isSigned: true),
      Utility("mask", "--mask-radial-shape", [.words("circle ellipse")]),
      Utility("mask-radial", "--mask-radial-size", [extents, .arbitrary]),
      Utility("mask-radial-at", "--mask-radial-center", [places, .arbitrary]),
    ]
  }()
}
