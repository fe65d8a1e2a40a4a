import FoundationEssentials
import RiffleCodecs
import RiffleCore
import TestSupport

/// Frames for the encoders.
struct TestAnimation: FrameSource {
  var frames: [Bitmap]
  var fps = 50.0
  /// Whether it tells of equal frames, or leaves the encoder to find them.
  var knowsRepeats = false
  var failingFrame: Int?

  var width: Int { frames[0].width }
  var height: Int { frames[0].height }
  var count: Int { frames.count }

  func time(of index: Int) -> Double { Double(index) / fps }
  func isSame(_ a: Int, as b: Int) -> Bool { knowsRepeats && frames[a] == frames[b] }

  func frame(_ index: Int, thread: Int) throws -> Bitmap {
    if index == failingFrame { throw RiffleError.input("frame \(index) failed") }
    return frames[index]
  }

  func encoded(as format: OutputFormat, threads: Int = 1, _ configure: (inout EncodingOptions) -> Void = { _ in })
    throws
    -> Encoded
  {
    try Encoder.animation(self, as: format, options: EncodingOptions(configure), limits: Limits(), threads: threads) {
      _, _ in
    }
  }

  /// Encodes without loss where the format can, and decodes.
  func played(as format: OutputFormat, _ configure: (inout EncodingOptions) -> Void = { _ in }) throws -> Playback {
    let file = try encoded(as: format) {
      if format == .webp { $0.quality = 100 }
      configure(&$0)
    }
    return try Playback(of: file.bytes)
  }

  static func gradient(_ x: Int, _ y: Int) -> Color {
    Color(red: UInt8(40 + 3 * x), green: UInt8(60 + y), blue: UInt8(230 - 2 * x))
  }

  /// A card of 12 × 20 px that crosses a canvas of 63 × 40, with its left edge at each of `places`.
  static func card(
    at places: some Sequence<Int>, color: Color = Color(hex: 0xFFCC00), over background: (Int, Int) -> Color = gradient
  ) -> TestAnimation {
    TestAnimation(
      frames: places.map { left in
        Bitmap(width: 63, height: 40) { x, y in
          x >= left && x < left + 12 && y >= 9 && y < 29 ? color : background(x, y)
        }
      })
  }
}

/// An animation as Pillow plays it.
struct Playback {
  private struct Facts: Decodable {
    var width: Int
    var height: Int
    var loop: Int?
    var delays: [Double]
  }

  let frames: [Bitmap]
  /// In milliseconds.
  let delays: [Double]
  /// The number that the file stores.
  let loop: Int?

  init(of file: [UInt8]) throws {
    let output = try run(["/usr/bin/python3", Locations.fixture("play.py")], input: file)
    let line = output.prefix { $0 != 10 }
    let facts = try JSONDecoder().decode(Facts.self, from: Data(line))
    let (area, pixels) = (facts.width * facts.height, Array(output.dropFirst(line.count + 1)))
    frames = pixels.withUnsafeBytes { bytes in
      facts.delays.indices.map { index in
        let frame = bytes.bindMemory(to: UInt32.self)[index * area..<(index + 1) * area]
        return Bitmap(width: facts.width, height: facts.height, pixels: Array(frame))
      }
    }
    (delays, loop) = (facts.delays, facts.loop)
  }
}
