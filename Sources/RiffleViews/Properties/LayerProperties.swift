import RiffleCore
import RiffleSyntax

/// The keys of backgrounds and masks, which are both lists of layers.
package enum LayerProperties {
  static let all: [any PropertyDeclaration] =
    [background, color, image] + placementKeys("background", .backgroundPlacements, onCards: true) + boxes
    + [mask, StyleProperty.maskImage, StyleProperty.maskComposite]
    + placementKeys("mask", .maskPlacements, onCards: false)

  package static let background = FieldProperty<[StyleLayer]>(
    "background", .paint, .layers, onCards: true,
    "A CSS colour, gradient or url(), or several with the topmost first.",
    set: { style, layers in
      style.appearance.background = layers.map(\.fill)
      style.appearance.values[.backgroundPlacements] = LayerPlacements(layers)
    })

  private static let color = FieldProperty<Color>(
    "backgroundColor", .paint, .color, onCards: true, "The colour under the background's images.",
    set: { style, color in
      if style.appearance.background.last?.isColor == true { style.appearance.background.removeLast() }
      style.appearance.background.append(.color(color))
    })

  private static let image = FieldProperty<[Fill]>(
    "backgroundImage", .paint, .images, onCards: true, "Gradients and url() pictures, with the topmost first.",
    set: { $0.appearance.background = $1 + $0.appearance.background.suffix(1).filter(\.isColor) })

  private static let boxes: [any PropertyDeclaration] =
    [
      FieldProperty<[LayerBox]>(
        "backgroundOrigin", .paint,
        Scalar<LayerBox>.oneOf([LayerBox.borderBox, .paddingBox, .contentBox].map { ($0.rawValue, $0) }).layered,
        onCards: true, "The box that the background is sized and placed in. Default padding-box.",
        set: { $0.appearance.values[.backgroundPlacements].origins = $1 })
    ]
    + ["backgroundClip", "WebkitBackgroundClip"].map { name in
      FieldProperty<[LayerBox]>(
        name, .paint, Scalar<LayerBox>.choice.layered, onCards: true,
        "The box that the background is cut to, or text. Default border-box.",
        set: { $0.appearance.values[.backgroundPlacements].clips = $1 })
    }

  private static let mask = FieldProperty<[StyleLayer]>(
    "mask", .paint,
    Scalar.layers.map { layers in
      guard layers.contains(where: { $0.fill.isColor || $0.placement.clip == .text }) else { return layers }
      throw Mismatch(expected: "a gradient or a url()", remedy: "write it as \"url(shape.svg) center / contain\"")
    }, "maskImage with its position, size and repeat.",
    set: { style, layers in
      style.appearance.values[.maskImage] = layers.map(\.fill)
      style.appearance.values[.maskPlacements] = LayerPlacements(layers)
    })

  private static func placementKeys(_ prefix: String, _ stored: StyleProperty<LayerPlacements>, onCards: Bool)
    -> [any PropertyDeclaration]
  {
    [
      FieldProperty<[LayerSize]>(
        prefix + "Size", .paint, Scalar.layerSize.layered, onCards: onCards,
        "cover, contain, or a width and a height, for each layer.", set: { $0.appearance.values[stored].sizes = $1 }),
      FieldProperty<[BoxPosition]>(
        prefix + "Position", .paint, Scalar.position.layered, onCards: onCards,
        "Where each layer lies, as in center or 30% 40%.", set: { $0.appearance.values[stored].positions = $1 }),
      FieldProperty<[[LayerRepeat]]>(
        prefix + "Repeat", .paint, Scalar.layerRepeat.layered, onCards: onCards,
        "repeat, no-repeat, repeat-x, repeat-y, space or round.", set: { $0.appearance.values[stored].repeats = $1 }),
    ]
  }
}

extension StyleProperty<LayerPlacements> {
  static let backgroundPlacements = placements("background")
  static let maskPlacements = placements("mask")

  private static func placements(_ name: String) -> Self {
    Self(storing: name, .paint, initial: LayerPlacements()) { lists, name in
      for size in lists.sizes { try Scalar.layerSize.check(size, name + "Size") }
      for position in lists.positions { try Scalar.position.check(position, name + "Position") }
    }
  }
}

extension StyleProperty<[Fill]> {
  static let maskImage = Self(
    "maskImage", .paint, .images, initial: [], "Gradients and url() pictures. The view shows where they are opaque.")
}

extension StyleProperty<Bool> {
  /// Whether the layers intersect.
  static let maskComposite = Self(
    "maskComposite", .paint,
    Scalar<Bool>.oneOf([("add", false), ("source-over", false), ("intersect", true), ("source-in", true)]).layered.map {
      guard Set($0).count == 1 else {
        throw Mismatch(expected: "one value for all layers", remedy: "nest a view for each")
      }
      return $0[0]
    }, initial: false, "With intersect, the view shows only where every layer of the mask is opaque. Default add.")
}

extension Appearance {
  package var masksIntersect: Bool { values[.maskComposite] }
  package var backgroundPlacements: LayerPlacements {
    values.isEmpty ? LayerPlacements() : values[.backgroundPlacements]
  }
  package var maskImage: [Fill] { values[.maskImage] }
  package var maskPlacements: LayerPlacements { values[.maskPlacements] }

  /// The source of each picture in the background and the mask.
  package var pictureSources: [String] {
    (values.isEmpty ? background : background + maskImage).compactMap {
      if case .image(let source) = $0 { source } else { nil }
    }
  }
}

extension ViewConvertible {
  /// Sets the size of each layer of the background. Like the modifiers below, it repeats a list that is too short.
  public func backgroundSize(_ sizes: LayerSize...) -> View {
    changed { $0.appearance.values[.backgroundPlacements].sizes = sizes }
  }

  /// Sets where each layer of the background lies.
  public func backgroundPosition(_ positions: BoxPosition...) -> View {
    changed { $0.appearance.values[.backgroundPlacements].positions = positions }
  }

  /// Sets how the background repeats across, and down if that differs.
  public func backgroundRepeat(_ x: LayerRepeat, y: LayerRepeat? = nil) -> View {
    changed { $0.appearance.values[.backgroundPlacements].repeats = [[x, y ?? x]] }
  }

  /// Sets the box that each layer of the background is sized and placed in.
  public func backgroundOrigin(_ boxes: LayerBox...) -> View {
    changed { $0.appearance.values[.backgroundPlacements].origins = boxes }
  }

  /// Cuts each layer of the background to a box, or to the text.
  public func backgroundClip(_ boxes: LayerBox...) -> View {
    changed { $0.appearance.values[.backgroundPlacements].clips = boxes }
  }

  /// Shows the view only as far as any of the layers is opaque, or all of them if they are `intersecting`.
  public func maskImage(
    _ layers: Fill..., size: LayerSize = .auto, position: BoxPosition = .topLeft, repeat: LayerRepeat = .repeat,
    intersecting: Bool = false
  ) -> View {
    var lists = LayerPlacements()
    (lists.sizes, lists.positions, lists.repeats) = ([size], [position], [[`repeat`, `repeat`]])
    return setting(.maskImage, to: layers).setting(.maskPlacements, to: lists).setting(.maskComposite, to: intersecting)
  }
}
