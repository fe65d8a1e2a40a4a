import Glibc
import RiffleCore

extension SwipeDirection {
  /// One point's travel this way.
  public var vector: Point {
    switch self {
    case .left: Point(x: -1, y: 0)
    case .right: Point(x: 1, y: 0)
    case .up: Point(x: 0, y: -1)
    case .down: Point(x: 0, y: 1)
    }
  }

  /// How much of `offset` goes this way. It is negative if the offset goes the other way.
  func component(of offset: Point) -> Double { offset.x * vector.x + offset.y * vector.y }
}

extension Size {
  var shorterSide: Double { min(width, height) }
  var longerSide: Double { max(width, height) }
  var diagonal: Double { Point(x: width, y: height).length }
}

extension CardPose {
  /// Where a point of the card, measured from its top left, is on the canvas.
  func canvasPoint(of point: Point) -> Point {
    let arm = (point - Point(x: size.width / 2, y: size.height / 2)) * scale
    let (sine, cosine) = (sin(rotation * .pi / 180), cos(rotation * .pi / 180))
    return center + Point(x: arm.x * cosine - arm.y * sine, y: arm.x * sine + arm.y * cosine)
  }
}
