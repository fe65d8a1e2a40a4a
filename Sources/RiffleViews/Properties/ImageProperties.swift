import RiffleCore
import RiffleSyntax

/// How a picture meets a box of another shape, as CSS's `object-fit` has it.
@nonexhaustive
public enum ObjectFit: String, Sendable, CaseIterable {
  case fill, contain, cover
  /// Keeps its own size.
  case none
  /// Keeps its own size, unless it must shrink to show whole.
  case scaleDown = "scale-down"
}

/// How a picture is enlarged.
@nonexhaustive
public enum ImageRendering: String, Sendable, CaseIterable {
  case auto
  /// Each of its pixels stays a sharp square.
  case pixelated
}

/// The keys of how a picture is drawn.
package enum ImageProperties {
  /// Those that only a view with an `image` has any use for.
  package static let imageOnly: [any PropertyDeclaration] = [
    StyleProperty.objectFit, StyleProperty.objectPosition, StyleProperty.tint,
  ]
  static let all = imageOnly + [StyleProperty.imageRendering]
}

extension StyleProperty<ObjectFit?> {
  static let objectFit = Self(
    "objectFit", .paint, Scalar<ObjectFit>.choice.optional, initial: nil, "How the picture meets its box. It beats fit."
  )
}

extension StyleProperty<BoxPosition?> {
  static let objectPosition = Self(
    "objectPosition", .paint, Scalar.position.optional, initial: nil,
    "Where the picture lies in its box. It beats focus.")
}

extension StyleProperty<ImageRendering?> {
  static let imageRendering = Self(
    "imageRendering", .paint,
    Scalar<ImageRendering>.choice(also: [("smooth", .auto), ("crisp-edges", .pixelated)]).optional, initial: nil,
    onCards: true, "With pixelated, the pictures of the view and of its children keep sharp pixels.")
}

extension StyleProperty<Color?> {
  static let tint = Self(
    "tint", .paint, Scalar.color.optional.or(["none": nil]), initial: nil,
    "A colour for all of the picture, which keeps its alpha.")
}

extension Appearance {
  package var objectFit: ObjectFit? { values[.objectFit] }
  package var objectPosition: BoxPosition? { values[.objectPosition] }
  /// Nil where it is inherited.
  package var imageRendering: ImageRendering? { values[.imageRendering] }
  package var tint: Color? { values[.tint] }
}

extension ViewConvertible {
  /// Sets how the view's picture meets its box.
  public func objectFit(_ fit: ObjectFit) -> View { setting(.objectFit, to: fit) }

  /// Sets where the view's picture lies in its box.
  public func objectPosition(_ position: BoxPosition) -> View { setting(.objectPosition, to: position) }

  /// Sets how the pictures of the view and of its children are enlarged.
  public func imageRendering(_ rendering: ImageRendering) -> View { setting(.imageRendering, to: rendering) }

  /// Gives all of the view's picture one colour, and keeps its alpha.
  public func tint(_ color: Color) -> View { setting(.tint, to: color) }
}
