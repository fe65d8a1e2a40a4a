internal import CKernels
import RiffleCore
import RiffleViews

/// A CSS gradient fitted to a box, drawn from a table of its colours.
package struct Gradient {
  package enum Shape {
    /// The direction is scaled so that a dot product with it gives the place along the line.
    case linear(start: Point, direction: Point)
    case radial(center: Point, radius: Size)
  }

  private static let tableSize = 4096
  package let shape: Shape
  /// Each colour, premultiplied, and its place from 0 to 1 along the gradient.
  package let stops: [(place: Double, color: SIMD4<Double>)]

  package init(_ gradient: LinearGradient, in box: Rect, scale: Double) {
    var heading: Point
    switch gradient.direction {
    case .angle(let degrees):
      let (sine, cosine) = sineAndCosine(degrees: degrees)
      heading = Point(x: sine, y: -cosine)
    case .corner(let right, let bottom):
      heading = Point(x: right ? box.height : -box.height, y: bottom ? box.width : -box.width)
      heading = heading * (1 / heading.length)
    }
    let length = abs(box.width * heading.x) + abs(box.height * heading.y)
    shape = .linear(start: box.center - heading * (length / 2), direction: heading * (1 / length))
    stops = Self.place(gradient.stops, along: length, scale: scale)
  }

  package init(_ gradient: RadialGradient, in box: Rect, scale: Double) {
    let x = gradient.centerX.pixels(of: box.width, scale: scale)
    let y = gradient.centerY.pixels(of: box.height, scale: scale)
    func reach(_ pick: (Double, Double) -> Double, toCorner: Bool) -> Point {
      let sides = Point(x: pick(abs(x), abs(box.width - x)), y: pick(abs(y), abs(box.height - y)))
      guard gradient.isCircle else { return sides * (toCorner ? 2.0.squareRoot() : 1) }
      return Point(x: 1, y: 1) * (toCorner ? sides.length : pick(sides.x, sides.y))
    }
    let radius =
      switch gradient.extent {
      case .closestSide: reach(min, toCorner: false)
      case .closestCorner: reach(min, toCorner: true)
      case .farthestSide: reach(max, toCorner: false)
      case .farthestCorner: reach(max, toCorner: true)
      case .radii(let across, let down):
        Point(x: across.pixels(of: box.width, scale: scale), y: down.pixels(of: box.height, scale: scale))
      }
    let size = Size(width: max(radius.x, 1e-3), height: max(radius.y, 1e-3))
    shape = .radial(center: box.origin + Point(x: x, y: y), radius: size)
    stops = Self.place(gradient.stops, along: size.width, scale: scale)
  }

  func layer(covering area: PixelRect) -> Layer {
    var layer = Layer(frame: area)
    guard let first = stops.first?.place, let last = stops.last?.place, !area.isEmpty else { return layer }
    let span = max(last - first, 1e-4)
    let table = table(from: first, span: span)
    let gain = Double(table.count - 1) / span
    for row in 0..<area.height {
      let pixel = Point(x: Double(area.x) + 0.5, y: Double(area.y + row) + 0.5)
      let (x, dx, y): (Double, Double, Double?) =
        switch shape {
        case .linear(let start, let direction):
          ((pixel.x - start.x) * direction.x + (pixel.y - start.y) * direction.y, direction.x, nil)
        case .radial(let center, let radius):
          ((pixel.x - center.x) / radius.width, 1 / radius.width, (pixel.y - center.y) / radius.height)
        }
      layer.bitmap.pixels.withMutablePointer(at: row * area.width) {
        riffle_gradient_row(
          $0, area.width, table, table.count, Float(x), Float(dx), Float(y ?? 0), Float(0.5 - first * gain),
          Float(gain),
          y == nil ? 0 : 1)
      }
    }
    return layer
  }

  /// Colours are mixed premultiplied, as CSS says, so a fade to `transparent` does not go grey.
  private func table(from first: Double, span: Double) -> [UInt32] {
    var next = 0
    return (0..<Self.tableSize).map { entry in
      let place = first + span * Double(entry) / Double(Self.tableSize - 1)
      while next < stops.count, stops[next].place < place || entry == Self.tableSize - 1 { next += 1 }
      let (from, to) = (stops[max(0, next - 1)], stops[min(next, stops.count - 1)])
      let share = to.place > from.place ? (place - from.place) / (to.place - from.place) : 0
      func channel(_ lane: Int) -> UInt32 {
        UInt32(from.color[lane] + (to.color[lane] - from.color[lane]) * share + 0.5)
      }
      return channel(3) << 24 | channel(0) << 16 | channel(1) << 8 | channel(2)
    }
  }

  /// CSS's rules: the ends default to 0 and 1, no stop lies before an earlier one, and the rest are spaced evenly.
  private static func place(_ stops: [ColorStop], along length: Double, scale: Double) -> [(Double, SIMD4<Double>)] {
    var places = [Double](repeating: 0, count: stops.count)
    var known = 0
    for (index, stop) in stops.enumerated() {
      let given = stop.position.map { $0.pixels(of: length, scale: scale) / length }
      guard let place = given ?? (index == 0 ? 0 : index == stops.count - 1 ? 1 : nil) else { continue }
      places[index] = index == 0 ? place : max(place, places[known])
      for between in stride(from: known + 1, to: index, by: 1) {
        places[between] =
          places[known] + (places[index] - places[known]) * Double(between - known) / Double(index - known)
      }
      known = index
    }
    return zip(places, stops.map(\.color)).map { place, color in
      let channels = SIMD4(Double(color.red), Double(color.green), Double(color.blue), 255)
      return (place, channels * Double(color.alpha) / 255)
    }
  }
}
