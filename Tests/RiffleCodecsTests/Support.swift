import RiffleCodecs
import RiffleCore
import TestSupport
import Testing

/// Images that other programs wrote.
enum Samples {
  private static let files = Result {
    let scratch = try Scratch()
    try run(["/usr/bin/python3", Locations.fixture("make_images.py")], in: scratch.folder)
    return Dictionary(uniqueKeysWithValues: try scratch.entries().map { ($0, try scratch.bytes($0)) })
  }

  static func bytes(_ name: String) throws -> [UInt8] { try #require(files.get()[name]) }

  static func bitmap(_ name: String, atLeast: (width: Int, height: Int)? = nil) throws -> Bitmap {
    try ImageDecoder.decode(bytes(name), limits: Limits(), atLeast: atLeast)
  }
}

/// Runs a program that has to succeed, and returns what it wrote.
@discardableResult
func run(_ arguments: [String], in folder: String = ".", input: [UInt8] = []) throws -> [UInt8] {
  let outcome = try Subprocess.run(arguments, in: folder, input: input)
  guard outcome.status == 0 else { throw RiffleError.system("\(arguments) failed: \(outcome.errors)") }
  return outcome.bytes
}

/// A file's straight RGBA bytes, according to ImageMagick.
func independentPixels(of file: [UInt8]) throws -> [UInt8] {
  try run(["convert", "-regard-warnings", "-", "-depth", "8", "rgba:-"], input: file)
}

/// The text of the input error that `body` throws.
func refusal(_ body: () throws -> Any) -> String {
  do {
    _ = try body()
    return "nothing was thrown"
  } catch {
    return (error as? RiffleError)?.kind == .input ? "\(error)" : "another kind of error"
  }
}

extension Color {
  var channels: [UInt8] { [red, green, blue, alpha] }

  /// The greatest difference in any channel.
  func distance(to other: Color) -> Int { zip(channels, other.channels).map { abs(Int($0) - Int($1)) }.max() ?? 0 }
}

extension Bitmap {
  init(width: Int, height: Int, color: (_ x: Int, _ y: Int) -> Color) {
    self.init(
      width: width, height: height, pixels: (0..<width * height).map { color($0 % width, $0 / width).premultiplied })
  }

  static func noise(width: Int, height: Int, hasAlpha: Bool, seed: UInt64 = 1) -> Bitmap {
    var random = SeededRandom(seed: seed)
    return Bitmap(width: width, height: height) { _, _ in
      var color = Color(hex: UInt32(truncatingIfNeeded: random.next()))
      if hasAlpha { color.alpha = UInt8(truncatingIfNeeded: random.next()) }
      return color
    }
  }

  /// The difference in each premultiplied channel of each pixel.
  func differences(from other: Bitmap) -> [Int] {
    pixels.withUnsafeBytes { mine in
      other.pixels.withUnsafeBytes { theirs in zip(mine, theirs).map { abs(Int($0) - Int($1)) } }
    }
  }

  func meanDifference(from other: Bitmap) -> Double {
    Double(differences(from: other).reduce(0, +)) / Double(pixels.count * 3)
  }
}

/// Runs a program in a folder that holds `file` under the name "in".
func run(_ arguments: [String], given file: [UInt8]) throws -> [UInt8] {
  let scratch = try Scratch()
  defer { extendLifetime(scratch) }
  try scratch.write(file, to: "in")
  return try run(arguments, in: scratch.folder)
}

extension EncodingOptions {
  init(_ configure: (inout Self) -> Void) {
    self.init()
    configure(&self)
  }
}
