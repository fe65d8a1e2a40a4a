extension CardPose {
  /// Takes the pixels of a sprite whose card is `frame` to the canvas's. `scale` is the canvas's pixels to the point.
  func map(from frame: PixelRect, scale pixelsPerPoint: Double) -> Homography {
    // At rest the card lies on whole pixels, so a frame at rest is a plain copy and equals the still.
    let rest = size.pixels(scale: pixelsPerPoint).rect
    let corner = PixelRect(snapping: Rect(center: home * pixelsPerPoint, size: rest.size)).rect.origin
    return Homography.translation(frame.rect.center * -1)
      .then(.scale(x: rest.width / frame.rect.width, y: rest.height / frame.rect.height))
      .then(turn?.projection(scale: pixelsPerPoint) ?? Homography())
      .then(.scale(scale)).then(.rotation(rotation))
      .then(.translation(corner + rest.center + (center - home) * pixelsPerPoint))
  }
}

extension CardPose.Turn {
  /// What the eye sees of the face that is toward it, with the card's centre at the origin.
  fileprivate func projection(scale: Double) -> Homography {
    // Past a right angle the other face shows, and it is half a turn behind, which keeps it from being mirrored.
    let (sine, cosine) = sineAndCosine(degrees: angle - 180 * (angle / 180).rounded())
    let nearing = (from == .right || from == .bottom ? sine : -sine) / (perspective * scale)
    let distance = 1 + pullBack / perspective
    return switch from {
    case .left, .right: Homography(x: [cosine, 0, 0], w: [-nearing, 0, distance])
    case .top, .bottom: Homography(y: [0, cosine, 0], w: [0, -nearing, distance])
    }
  }
}
