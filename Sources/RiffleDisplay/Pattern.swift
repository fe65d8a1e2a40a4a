import RiffleCore
import RiffleImages
import RiffleViews

/// A picture or a gradient with a size and a place in a box, repeated or not.
package struct Pattern {
  package enum Content {
    case gradient(Fill)
    case picture(Picture, isPixelated: Bool)
  }

  /// Where the copies lie along one axis.
  package struct Axis: Sendable, Equatable {
    package var start: Double
    package var length: Double
    /// From one copy to the next. Nil if there is only one.
    package var step: Double?
  }

  package var content: Content
  /// The box that sizes and places are measured in.
  package var area: BoxShape
  var placement: LayerPlacement

  /// The copies in `box`, which is ``area`` as the back end rounds it. Nil if they have no size.
  package func axes(in box: Rect) -> (x: Axis, y: Axis)? {
    var size = size(in: box.size)
    guard !Rect(size: size).isEmpty else { return nil }
    func fitted(_ length: Double, in room: Double) -> Double { room / max(1, (room / length).rounded()) }
    let (rounds, given) = ((x: placement.repeatX == .round, y: placement.repeatY == .round), size)
    if rounds.x { size.width = fitted(size.width, in: box.width) }
    if rounds.y { size.height = fitted(size.height, in: box.height) }
    // A side that is `auto` keeps the shape when only the other is rounded.
    if case .size(_, nil) = placement.size, rounds.x, !rounds.y { size.height *= size.width / given.width }
    if case .size(nil, _) = placement.size, rounds.y, !rounds.x { size.width *= size.height / given.height }
    guard !Rect(size: size).isEmpty else { return nil }
    func axis(_ start: Double, _ room: Double, _ length: Double, _ position: Length, _ mode: LayerRepeat) -> Axis {
      let (length, count) = (min(length, 1e7), (room / length + 1e-9).rounded(.down))
      if mode == .space, count >= 2 { return Axis(start: start, length: length, step: (room - length) / (count - 1)) }
      let offset = position.resolved(against: room - length) ?? 0
      return Axis(start: start + offset, length: length, step: mode == .repeat || mode == .round ? length : nil)
    }
    return (
      axis(box.x, box.width, size.width, placement.position.x, placement.repeatX),
      axis(box.y, box.height, size.height, placement.position.y, placement.repeatY)
    )
  }

  private func size(in box: Size) -> Size {
    let own: Size? = if case .picture(let picture, _) = content { picture.size } else { nil }
    guard case .size(let across, let down) = placement.size else {
      guard let own else { return box }
      let (x, y) = (box.width / own.width, box.height / own.height)
      return Rect(size: own).scaled(by: placement.size == .cover ? max(x, y) : min(x, y)).size
    }
    let (width, height) = (across?.resolved(against: box.width), down?.resolved(against: box.height))
    guard let own else { return Size(width: width ?? box.width, height: height ?? box.height) }
    let factor = width.map { $0 / own.width } ?? height.map { $0 / own.height } ?? 1
    return Size(width: width ?? own.width * factor, height: height ?? own.height * factor)
  }
}

extension Image.Fit {
  /// Where a picture of `size` lies in `box`. For `tile` it is the first copy.
  package func frame(of size: Size, in box: Rect, focus: Point) -> Rect {
    let (across, down) = (box.width / size.width, box.height / size.height)
    switch self {
    case .fill: return box
    case .tile: return Rect(origin: box.origin, size: size)
    case .contain: return Rect(center: box.center, size: Rect(size: size).scaled(by: min(across, down)).size)
    case .cover:
      var frame = Rect(size: size).scaled(by: max(across, down))
      func start(of length: Double, in room: Double, focus: Double) -> Double {
        (room / 2 - length * focus).rounded().clamped(to: min(0, room - length)...0)
      }
      frame.x = box.x + start(of: frame.width, in: box.width, focus: focus.x)
      frame.y = box.y + start(of: frame.height, in: box.height, focus: focus.y)
      return frame
    }
  }
}

extension Image {
  /// Its fit, which `objectFit` beats. Nil if the picture is drawn once at its own size.
  func fit(of picture: Picture, _ appearance: Appearance, in room: Size) -> Fit? {
    switch appearance.objectFit {
    case nil: fit
    case .fill: .fill
    case .cover: .cover
    case .contain: .contain
    case .scaleDown where picture.size.width > room.width || picture.size.height > room.height: .contain
    default: nil
    }
  }
}

extension DisplayItem {
  /// The picture of an image view in `box`, as its own keys and CSS's say.
  static func picture(
    _ picture: Picture, of image: Image, _ appearance: Appearance, in box: BoxShape, isPixelated: Bool
  )
    -> DisplayItem
  {
    guard isPixelated || !appearance.values.isEmpty else {
      return .image(box, picture, fit: image.fit, focus: image.focus)
    }
    let room = box.innerFrame
    let fit = image.fit(of: picture, appearance, in: room.size)
    var item = DisplayItem.image(box, picture, fit: fit ?? .fill, focus: image.focus)
    if fit == nil || isPixelated || appearance.objectPosition != nil {
      var placement = LayerPlacement()
      let whole = LayerSize.size(width: .percent(100), height: .percent(100))
      placement.size = fit == .fill ? whole : fit == .cover ? .cover : fit == .contain ? .contain : .auto
      if fit != .tile { (placement.repeatX, placement.repeatY) = (.noRepeat, .noRepeat) }
      let offset = fit?.frame(of: picture.size, in: Rect(size: room.size), focus: image.focus)
      placement.position =
        appearance.objectPosition ?? offset.map { BoxPosition(x: .points($0.x), y: .points($0.y)) } ?? .center
      item = .pattern(
        box, Pattern(content: .picture(picture, isPixelated: isPixelated), area: box, placement: placement))
    }
    return appearance.tint.map { .effect([item], .tint($0)) } ?? item
  }
}
