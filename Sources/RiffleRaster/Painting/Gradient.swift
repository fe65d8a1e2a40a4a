internal import CKernels
import Glibc
import RiffleCore
import RiffleViews
import Synchronization

/// A CSS gradient fitted to a box, drawn from a table of its colours.
package struct Gradient {
  package enum Shape {
    /// The direction is scaled so that a dot product with it gives the place along the line.
    case linear(start: Point, direction: Point)
    case radial(center: Point, radius: Size)
    /// `start` is in turns clockwise from straight up.
    case conic(center: Point, start: Double)
  }

  private static let tableSize = 4096
  /// By their stops. Making one takes longer than filling a small box, and a design often repeats its gradients.
  private static let tables = Mutex(LRUCache<[Double], [UInt32]>(budget: 32))
  package let shape: Shape
  /// Each colour, premultiplied, and its place from 0 to 1 along the gradient.
  package let stops: [(place: Double, color: SIMD4<Double>)]
  package let repeats: Bool

  /// Nil if the fill is no gradient. `scale` is pixels to the point.
  package init?(_ fill: Fill, in box: Rect, scale: Double) {
    guard !box.isEmpty else { return nil }
    switch fill {
    case .linearGradient(let gradient): self.init(gradient, in: box, scale: scale)
    case .radialGradient(let gradient): self.init(gradient, in: box, scale: scale)
    case .conicGradient(let gradient): self.init(gradient, in: box, scale: scale)
    case .color, .image: return nil
    }
  }

  private init(_ gradient: ConicGradient, in box: Rect, scale: Double) {
    let center = gradient.center.point(in: box.scaled(by: 1 / scale)) * scale
    shape = .conic(center: center, start: gradient.angle.truncatingRemainder(dividingBy: 360) / 360)
    (stops, repeats) = (Self.place(gradient.stops, along: 360, scale: 1), gradient.repeats)
  }

  private init(_ gradient: LinearGradient, in box: Rect, scale: Double) {
    repeats = gradient.repeats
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

  private init(_ gradient: RadialGradient, in box: Rect, scale: Double) {
    repeats = gradient.repeats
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
    guard let first = stops.first?.place, let last = stops.last?.place, !area.isEmpty else { return Layer(frame: area) }
    let span = max(last - first, 1e-4)
    let key = stops.flatMap { [$0.place, $0.color.x, $0.color.y, $0.color.z, $0.color.w] }
    let known = Self.tables.withLock { $0.value(for: key) }
    let table = known ?? self.table(from: first, span: span)
    if known == nil, !key.contains(where: \.isNaN) { Self.tables.withLock { $0.insert(table, for: key) } }
    let gain = Double(table.count - 1) / span
    var ramp = RiffleRamp()
    (ramp.offset, ramp.gain, ramp.repeats) = (Float(0.5 - first * gain), Float(gain), repeats && last > first)
    // With no length to repeat, the last colour is all there is.
    if repeats, last == first { (ramp.offset, ramp.gain) = (Float(table.count), 0) }
    // Every row is written below.
    var layer = Layer(Bitmap(width: area.width, height: area.height) { _ in }, x: area.x, y: area.y)
    for row in 0..<area.height {
      let pixel = Point(x: Double(area.x) + 0.5, y: Double(area.y + row) + 0.5)
      switch shape {
      case .linear(let start, let direction):
        ramp.x = Float((pixel.x - start.x) * direction.x + (pixel.y - start.y) * direction.y)
        ramp.dx = Float(direction.x)
      case .radial(let center, let radius):
        (ramp.x, ramp.y) = (Float((pixel.x - center.x) / radius.width), Float((pixel.y - center.y) / radius.height))
        (ramp.dx, ramp.is_radial) = (Float(1 / radius.width), true)
      case .conic(let center, let start):
        (ramp.x, ramp.y) = (Float(pixel.x - center.x), Float(pixel.y - center.y))
        (ramp.dx, ramp.start, ramp.is_conic) = (1, Float(start), true)
      }
      layer.bitmap.pixels.withMutablePointer(at: row * area.width) {
        riffle_gradient_row($0, area.width, table, table.count, ramp)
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
    func premultiplied(_ color: Color) -> SIMD4<Double> {
      SIMD4(Double(color.red), Double(color.green), Double(color.blue), 255) * Double(color.alpha) / 255
    }
    var placed: [(Double, SIMD4<Double>)] = []
    for (index, stop) in stops.enumerated() {
      if index > 0, stop.midpoint != nil || !stop.approach.isEmpty, places[index] > places[index - 1] {
        let (start, span) = (places[index - 1], places[index] - places[index - 1])
        let (from, to) = (premultiplied(stops[index - 1].color), premultiplied(stop.color))
        let between =
          stop.approach.isEmpty
          ? (1..<32).map { from + (to - from) * (Double($0) / 32) } : stop.approach.map(premultiplied)
        // CSS bends the way from one colour to the next by the power that puts its middle at the midpoint.
        let middle = stop.midpoint.map { ($0.pixels(of: length, scale: scale) / length - start) / span } ?? 0.5
        let power = log(middle.clamped(to: 1e-9...1 - 1e-9)) / log(0.5)
        for (step, color) in between.enumerated() {
          placed.append((start + span * pow(Double(step + 1) / Double(between.count + 1), power), color))
        }
      }
      placed.append((places[index], premultiplied(stop.color)))
    }
    return placed
  }
}

extension Fill {
  /// The pixels in `area` of a gradient that is fitted to `box`. They are clear for any other fill.
  func layer(fittedTo box: Rect, scale: Double, covering area: PixelRect) -> Layer {
    Gradient(self, in: box, scale: scale)?.layer(covering: area) ?? Layer(frame: area)
  }
}
