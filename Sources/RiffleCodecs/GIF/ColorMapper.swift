internal import CCodecs
import Glibc
import RiffleCore
import RiffleSystem

/// Turns pixels into GIF indices: 0 is transparent, and a palette's colours follow. Each thread has its own.
///
/// Except with error diffusion, the index depends only on a pixel's colour and place, so nothing that stands still moves.
final class ColorMapper {
  let palette: Palette
  private let backdrop: PalettePlan.Backdrop?
  private let dither: Dither
  /// Filled as colours are met. `calloc` leaves the pages of the others untouched.
  private let mixes: UnsafeMutablePointer<UInt32>

  /// Bayer's 8 × 8 matrix, with each row written twice so that it can be read from any column.
  private static let thresholds: [UInt32] = (0..<128).map { (place: UInt32) in
    let y: UInt32 = place / 16
    var value: UInt32 = 0
    for bit: UInt32 in 0..<3 {
      for source in [place ^ y, y] { value = value << 1 | (source >> bit) & 1 }
    }
    return value
  }

  init(palette: Palette, backdrop: PalettePlan.Backdrop?, dither: Dither) throws {
    guard let memory = calloc(riffle_cell_count, 4) else { throw RiffleError.posix("make a colour table") }
    mixes = memory.bindMemory(to: UInt32.self, capacity: riffle_cell_count)
    (self.palette, self.backdrop, self.dither) = (palette, backdrop, dither)
  }

  deinit { free(mixes) }

  /// Writes the indices of `rect`. Stretches that equal `before` become transparent, which leaves them as they are.
  func map(_ rect: PixelRect, of picture: Bitmap, over before: Bitmap?, into indices: UnsafeMutablePointer<UInt8>) {
    if dither == .diffusion { return diffuse(rect, of: picture, over: before, into: indices) }
    var table = riffle_cell_table(
      mixes: mixes,
      resolve: { context, pixel in
        context.map { Unmanaged<ColorMapper>.fromOpaque($0).takeUnretainedValue().mix(for: pixel) } ?? 0
      }, context: Unmanaged.passUnretained(self).toOpaque())
    picture.withRows { pixels in
      (before ?? picture).withRows { old in
        Self.thresholds.withUnsafeBufferPointer { thresholds in
          for y in rect.y..<rect.maxY {
            let start = y * picture.width + rect.x
            riffle_map_row(
              pixels + start, before == nil ? nil : old + start, rect.width, &table,
              thresholds.baseAddress?.advanced(by: y % 8 * 16 + rect.x % 8), indices + (y - rect.y) * rect.width)
          }
        }
      }
    }
  }

  /// The colour nearest to a pixel's cell and, to dither, the one beyond with the share that makes up the difference.
  private func mix(for pixel: UInt32) -> UInt32 {
    let (cell, color) = (riffle_cell(pixel), RGB(pixel & 0xFEFEFE) + RGB(red: 0.5, green: 0.5, blue: 0.5))
    let choices = backdrop.flatMap { $0.ownsCell[Int(cell)] ? $0.palette : nil } ?? palette
    let first = choices.nearest(to: color)
    let alone = UInt32(first + 1)
    guard dither == .ordered, choices.colors.count > 1, riffle_cell(choices.colors[first]) != cell else { return alone }
    let miss = color - RGB(choices.colors[first])
    let second = choices.nearest(to: color + miss, excluding: first)
    let span = RGB(choices.colors[second]) - RGB(choices.colors[first])
    // Dots of a far colour would be seen as dots.
    guard span.squaredLength < 64 * 64 else { return alone }
    let share = UInt32((64 * miss.dot(span) / span.squaredLength).rounded().clamped(to: 0...32))
    let other = UInt32(second + 1)
    // A pair is always in one order, or the pattern would turn over halfway between the two and leave a seam.
    return choices.colors[first] < choices.colors[second]
      ? share << 16 | other << 8 | alone : (64 - share) << 16 | alone << 8 | other
  }

  private func diffuse(
    _ rect: PixelRect, of picture: Bitmap, over before: Bitmap?, into indices: UnsafeMutablePointer<UInt8>
  ) {
    var owed = [RGB](repeating: RGB(), count: rect.width + 2)
    var owedBelow = owed
    for y in 0..<rect.height {
      for x in 0..<rect.width {
        let place = (rect.y + y) * picture.width + rect.x + x
        let pixel = picture.pixels[place]
        indices[y * rect.width + x] = 0
        if pixel == 0 || pixel == before?.pixels[place] { continue }
        // A colour that the palette has takes no error from its neighbours, so flat areas stay clean.
        var (wanted, index) = (RGB(pixel), index(of: pixel))
        if palette.colors[index - 1] != pixel {
          wanted = wanted + owed[x + 1]
          wanted = RGB(
            red: wanted.red.clamped(to: 0...255), green: wanted.green.clamped(to: 0...255),
            blue: wanted.blue.clamped(to: 0...255))
          index = self.index(of: wanted.pixel)
        }
        indices[y * rect.width + x] = UInt8(index)
        let sixteenth = (wanted - RGB(palette.colors[index - 1])) * (1 / 16)
        owed[x + 2] = owed[x + 2] + sixteenth * 7
        owedBelow[x] = owedBelow[x] + sixteenth * 3
        owedBelow[x + 1] = owedBelow[x + 1] + sixteenth * 5
        owedBelow[x + 2] = owedBelow[x + 2] + sixteenth
      }
      (owed, owedBelow) = (owedBelow, [RGB](repeating: RGB(), count: owed.count))
    }
  }

  private func index(of pixel: UInt32) -> Int {
    let cell = riffle_cell(pixel)
    if mixes[Int(cell)] == 0 { mixes[Int(cell)] = mix(for: pixel) }
    return Int(mixes[Int(cell)] & 255)
  }
}
