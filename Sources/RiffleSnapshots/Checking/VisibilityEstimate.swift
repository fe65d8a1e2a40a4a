import Riffle

/// How well one frame shows each side and overlay of its cards, from 0 (not at all) to 1 (whole, square on and opaque).
///
/// It is an estimate from the poses alone, which takes a card for an upright box.
struct VisibilityEstimate {
  private enum Layer: Hashable {
    case face(Face)
    case overlay(SwipeDirection)
  }

  private struct Surface: Hashable {
    var card: Int
    var layer: Layer

    var name: String {
      switch layer {
      case .face(let face): "the \(face.rawValue) of card \(card)"
      case .overlay(let direction): "the \(direction.rawValue) overlay of card \(card)"
      }
    }
  }

  /// Where a card is probed, across and down. The outer ones find the edge of a card that peeks from under a stack.
  private static let probes = [0.01, 0.2, 0.4, 0.6, 0.8, 0.99]

  private var shares: [Surface: Double] = [:]

  /// `poses` has the topmost first.
  init(_ poses: [CardPose], canvas: Rect) {
    var above: [(box: Rect, opacity: Double)] = []
    for pose in poses {
      let size = Size(
        width: abs(pose.size.width * pose.scale * pose.scaleX), height: abs(pose.size.height * pose.scale * pose.scaleY)
      )
      let box = Rect(center: pose.center, size: size)
      // A card that turns narrows to nothing at a right angle.
      let strength =
        pose.opacity * min(1, abs(1 - (pose.turn?.angle ?? 0) / 90)) * (pose.isTilted ? pose.axes.normal.z : 1)
      let share = strength * Self.openShare(of: box, on: canvas, under: above)
      shares[Surface(card: pose.source, layer: .face(pose.face))] = share
      for (direction, opacity) in pose.overlays {
        shares[Surface(card: pose.source, layer: .overlay(direction))] = share * opacity
      }
      above.append((box, strength))
    }
  }

  /// The best view of each surface that any of `frames` has.
  init(bestOf frames: [VisibilityEstimate]) {
    for frame in frames { shares.merge(frame.shares, uniquingKeysWith: max) }
  }

  /// The names of the surfaces that this shows more than twice as well as `other` does.
  func surfaces(missedBy other: VisibilityEstimate) -> [String] {
    shares.filter { $1 > 2 * other.shares[$0, default: 0] }.map(\.key.name).sorted()
  }

  private static func openShare(of box: Rect, on canvas: Rect, under above: [(box: Rect, opacity: Double)]) -> Double {
    let seen = box.intersection(canvas)
    guard !seen.isEmpty else { return 0 }
    let covers = above.filter { !$0.box.intersection(seen).isEmpty }
    var open = 0.0
    for y in probes.map({ seen.y + $0 * seen.height }) {
      for x in probes.map({ seen.x + $0 * seen.width }) {
        let over = covers.filter { $0.box.x <= x && x < $0.box.maxX && $0.box.y <= y && y < $0.box.maxY }
        open += over.reduce(1) { $0 * (1 - $1.opacity) }
      }
    }
    return open / Double(probes.count * probes.count) * (seen.width / box.width) * (seen.height / box.height)
  }
}
