extension CardPose {
  /// Takes the pixels of a sprite whose card is `frame` to the canvas's. `scale` is the canvas's pixels to the point.
  ///
  /// For a card with a `thickness`, `depth` picks a plane: 0 is the face toward the eye, and 1 the other.
  func map(from frame: PixelRect, scale pixelsPerPoint: Double, thickness: Double = 0, depth: Double = 0) -> Homography
  {
    // At rest the card lies on whole pixels, so a frame at rest is a plain copy and equals the still.
    let rest = size.pixels(scale: pixelsPerPoint).rect
    let corner = PixelRect(snapping: Rect(center: home * pixelsPerPoint, size: rest.size)).rect.origin
    return Homography.translation(frame.rect.center * -1)
      .then(.scale(x: rest.width / frame.rect.width, y: rest.height / frame.rect.height))
      .then(.scale(x: scaleX, y: scaleY))
      .then(projection(scale: pixelsPerPoint, thickness: thickness, depth: depth))
      .then(.scale(scale)).then(.rotation(rotation))
      .then(.translation(corner + rest.center + (center - home) * pixelsPerPoint))
  }

  /// What the eye sees of the face that is toward it, with the card's centre at the origin.
  private func projection(scale: Double, thickness: Double, depth: Double) -> Homography {
    guard turn != nil || isTilted else { return Homography() }
    let (across, down, normal) = axes
    // A thick card also moves back, by just enough for its face to lie where a thin card's does when it is at rest.
    let origin = (normal * (0.5 - depth) - SIMD3(0, 0, normal.z / 2)) * thickness * scale
    let (eye, distance) = (perspective * scale, 1 + (turn?.pullBack ?? 0) / perspective)
    return Homography(
      x: [across.x, down.x, origin.x], y: [across.y, down.y, origin.y],
      w: [-across.z / eye, -down.z / eye, distance - origin.z / eye])
  }
}
