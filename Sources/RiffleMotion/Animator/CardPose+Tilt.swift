import RiffleCore

extension CardPose {
  /// The turn about the upright axis and the one about the level axis, in degrees as CSS's `rotateY` and `rotateX`.
  /// They take in the flip, less the half turns that it has made.
  private var angles: (yaw: Double, pitch: Double) {
    guard let turn else { return (rotateY, rotateX) }
    let flip = Self.reduced(turn.angle).rest
    return switch turn.from {
    case .right: (rotateY - flip, rotateX)
    case .left: (rotateY + flip, rotateX)
    case .bottom: (rotateY, rotateX + flip)
    case .top: (rotateY, rotateX - flip)
    }
  }

  /// Whether `rotateX` or `rotateY` turns it.
  package var isTilted: Bool { rotateX != 0 || rotateY != 0 }

  /// The eye's distance from the card's centre at rest, in points.
  package var perspective: Double { turn?.perspective ?? MotionDefaults.flipPerspective * size.longerSide }

  /// The directions in space of the visible face's rows and columns, and the way that it faces. z is toward the eye.
  package var axes: (across: SIMD3<Double>, down: SIMD3<Double>, normal: SIMD3<Double>) {
    let yaw = sineAndCosine(degrees: Self.reduced(angles.yaw).rest)
    let pitch = sineAndCosine(degrees: Self.reduced(angles.pitch).rest)
    return (
      [yaw.cosine, yaw.sine * pitch.sine, -yaw.sine * pitch.cosine], [0, pitch.cosine, pitch.sine],
      [yaw.sine, -yaw.cosine * pitch.sine, yaw.cosine * pitch.cosine]
    )
  }

  /// Shows the other face if `rotateX` and `rotateY` have brought it round.
  mutating func showTiltedFace() {
    guard isTilted, (Self.reduced(angles.yaw).halfTurns + Self.reduced(angles.pitch).halfTurns) % 2 != 0 else { return }
    face = face.other
  }

  private static func reduced(_ angle: Double) -> (halfTurns: Int, rest: Double) {
    let halfTurns = (angle / 180 + 0.5).rounded(.down)
    return (Int(saturating: halfTurns), angle - 180 * halfTurns)
  }
}
