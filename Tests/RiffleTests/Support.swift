import Riffle
import TestSupport

extension Scratch {
  func prepared(_ yaml: String, scale: Double = 1) throws -> PreparedScene {
    try Renderer().prepare(Scene(contentsOf: write(yaml, to: "scene.yaml")), scale: scale)
  }

  /// A scene whose only card fills a transparent canvas with `view`.
  func prepared(view: String, width: Int = 100, height: Int = 100, scale: Double = 1, fonts: String = "[]") throws
    -> PreparedScene
  {
    try prepared(
      "canvas: {width: \(width), height: \(height)}\nfonts: \(fonts)\ncard:\n  content: \(view)", scale: scale)
  }

  func picture(of view: String, width: Int = 100, height: Int = 100, scale: Double = 1) throws -> Bitmap {
    try prepared(view: view, width: width, height: height, scale: scale).picture(at: 0)
  }

  /// Writes a PNG whose pixels `color` gives.
  func writeImage(_ name: String, width: Int, height: Int, color: (Int, Int) -> Color) throws {
    let pixels = (0..<width * height).map { color($0 % width, $0 / width).premultiplied }
    try write(Bitmap(width: width, height: height, pixels: pixels).png(), to: name)
  }
}

extension PreparedScene {
  func view(_ id: String) throws -> Inspection.ViewState? { try inspect(at: 0).cards[0].views.first { $0.id == id } }

  func messages() throws -> [String] {
    try check()
    return warnings.map(\.message)
  }
}

extension Bitmap {
  /// The box around the pixels that `matches`, by default those at least half covered.
  func box(where matches: (Color) -> Bool = { $0.alpha >= 128 }) -> PixelRect {
    var box = PixelRect(width: 0, height: 0)
    for (index, pixel) in pixels.enumerated() where pixel != 0 && matches(Color(premultiplied: pixel)) {
      box = box.union(PixelRect(x: index % width, y: index / width, width: 1, height: 1))
    }
    return box
  }

  /// The stretches of columns that have ink, from the left.
  var inkedColumns: [Range<Int>] {
    var stretches: [Range<Int>] = []
    for x in 0..<width where (0..<height).contains(where: { self[x, $0].alpha > 40 }) {
      if let last = stretches.last, last.upperBound == x {
        stretches[stretches.count - 1] = last.lowerBound..<x + 1
      } else {
        stretches.append(x..<x + 1)
      }
    }
    return stretches
  }

  /// The area covered, in pixels.
  var coverage: Double { Double(pixels.reduce(0) { $0 + Int($1 >> 24) }) / 255 }
}

extension Color {
  static let lime = Color(hex: 0x00FF00)

  func isNear(_ other: Color, within levels: Int = 1) -> Bool {
    zip([red, green, blue, alpha], [other.red, other.green, other.blue, other.alpha])
      .allSatisfy { abs(Int($0) - Int($1)) <= levels }
  }
}

func near(_ value: some BinaryInteger, _ expected: Double, within tolerance: Double) -> Bool {
  near(Double(value), expected, within: tolerance)
}

func near(_ value: Double, _ expected: Double, within tolerance: Double) -> Bool { abs(value - expected) <= tolerance }
