import RiffleCore

// The keys of size, flow and placement.
extension ViewConvertible {
  /// Sets the size and its bounds, with padding and border. A length that is left out stays as it is.
  public func frame(
    width: Length? = nil, height: Length? = nil, minWidth: Length? = nil, minHeight: Length? = nil,
    maxWidth: Length? = nil, maxHeight: Length? = nil
  ) -> View {
    changed {
      $0.layout.width = width ?? $0.layout.width
      $0.layout.height = height ?? $0.layout.height
      $0.layout.minWidth = minWidth ?? $0.layout.minWidth
      $0.layout.minHeight = minHeight ?? $0.layout.minHeight
      $0.layout.maxWidth = maxWidth ?? $0.layout.maxWidth
      $0.layout.maxHeight = maxHeight ?? $0.layout.maxHeight
    }
  }

  /// Sets the width divided by the height.
  public func aspectRatio(_ ratio: Double) -> View { changed { $0.layout.aspectRatio = ratio } }

  /// Sets the room inside the border on every side.
  public func padding(_ all: Double) -> View { padding(horizontal: all, vertical: all) }

  /// Sets the room inside the border on pairs of sides. A pair that is left out stays as it is.
  public func padding(horizontal: Double? = nil, vertical: Double? = nil) -> View {
    padding(top: vertical, right: horizontal, bottom: vertical, left: horizontal)
  }

  /// Sets the room inside the border side by side. A side that is left out stays as it is.
  public func padding(top: Double? = nil, right: Double? = nil, bottom: Double? = nil, left: Double? = nil) -> View {
    changed { $0.layout.padding.update(top: top, right: right, bottom: bottom, left: left) }
  }

  /// Sets the room outside the border on every side.
  public func margin(_ all: Double) -> View { margin(horizontal: all, vertical: all) }

  /// Sets the room outside the border on pairs of sides. A pair that is left out stays as it is.
  public func margin(horizontal: Double? = nil, vertical: Double? = nil) -> View {
    margin(top: vertical, right: horizontal, bottom: vertical, left: horizontal)
  }

  /// Sets the room outside the border side by side. A side that is left out stays as it is.
  public func margin(top: Double? = nil, right: Double? = nil, bottom: Double? = nil, left: Double? = nil) -> View {
    changed { $0.layout.margin.update(top: top, right: right, bottom: bottom, left: left) }
  }

  /// Makes the margin `auto` on some sides, where it takes up spare room.
  public func autoMargins(_ sides: Layout.Edges) -> View { changed { $0.layout.autoMargins = sides } }

  /// Sets the axis that children follow.
  public func flexDirection(_ direction: Layout.Direction) -> View { changed { $0.layout.flexDirection = direction } }

  /// Sets how children are spread along the axis.
  public func justifyContent(_ distribution: Layout.Distribution) -> View {
    changed { $0.layout.justifyContent = distribution }
  }

  /// Sets where children sit across the axis.
  public func alignItems(_ alignment: Layout.Alignment) -> View { changed { $0.layout.alignItems = alignment } }

  /// Sets how wrapped lines are spread across the axis.
  public func alignContent(_ distribution: Layout.Distribution) -> View {
    changed { $0.layout.alignContent = distribution }
  }

  /// Sets where this view sits across its parent's axis.
  public func alignSelf(_ alignment: Layout.Alignment) -> View { changed { $0.layout.alignSelf = alignment } }

  /// Sets this view's share of spare room.
  public func flexGrow(_ share: Double) -> View { changed { $0.layout.flexGrow = share } }

  /// Sets this view's share of a shortfall.
  public func flexShrink(_ share: Double) -> View { changed { $0.layout.flexShrink = share } }

  /// Sets the length along the parent's axis before growing and shrinking.
  public func flexBasis(_ length: Length) -> View { changed { $0.layout.flexBasis = length } }

  /// Sets whether children that do not fit start a new line.
  public func flexWrap(_ wrap: Layout.Wrap = .wrap) -> View { changed { $0.layout.flexWrap = wrap } }

  /// Sets the room between children, and between wrapped lines.
  public func gap(_ all: Double) -> View { gap(row: all, column: all) }

  /// Sets the room between rows, and between columns.
  public func gap(row: Double, column: Double) -> View {
    changed { ($0.layout.rowGap, $0.layout.columnGap) = (row, column) }
  }

  /// Takes the view out of its parent's flow, and places it at these distances from the parent's edges.
  public func absolute(left: Length? = nil, top: Length? = nil, right: Length? = nil, bottom: Length? = nil) -> View {
    placed(.absolute, left: left, top: top, right: right, bottom: bottom)
  }

  /// Leaves the view in its parent's flow, and nudges it from its place there without moving any other.
  public func relative(left: Length? = nil, top: Length? = nil, right: Length? = nil, bottom: Length? = nil) -> View {
    placed(.relative, left: left, top: top, right: right, bottom: bottom)
  }

  private func placed(_ position: Layout.Position, left: Length?, top: Length?, right: Length?, bottom: Length?) -> View
  {
    changed {
      $0.layout.position = position
      ($0.layout.left, $0.layout.top, $0.layout.right, $0.layout.bottom) = (left, top, right, bottom)
    }
  }
}

extension Insets {
  fileprivate mutating func update(top: Double?, right: Double?, bottom: Double?, left: Double?) {
    self = Insets(
      top: top ?? self.top, right: right ?? self.right, bottom: bottom ?? self.bottom, left: left ?? self.left)
  }
}
