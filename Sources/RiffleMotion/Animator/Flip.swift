import Glibc
import RiffleCore

/// A half turn.
struct Flip: Sendable {
  var timing: Timing
  var from = Edge.right
  var perspective: Double?
  var pullsBack = true
  var shade = MotionDefaults.flipShade

  /// How far the near edge is from the line that the card turns about.
  func reach(of size: Size) -> Double { (from == .left || from == .right ? size.width : size.height) / 2 }

  func apply(to pose: inout CardPose, at time: Double) {
    let progress = timing.progress(at: time)
    if Int(saturating: (progress + 0.5).rounded(.down)) % 2 != 0 { pose.face = pose.face.other }
    guard progress != 0, progress != 1 else { return }
    let lean = abs(sin(progress * .pi))
    pose.turn = CardPose.Turn(
      from: from, angle: progress * 180,
      perspective: perspective ?? MotionDefaults.flipPerspective * pose.size.longerSide,
      pullBack: pullsBack ? reach(of: pose.size) * lean : 0, shade: shade * lean)
  }
}

extension Face {
  var other: Face { self == .front ? .back : .front }
}
