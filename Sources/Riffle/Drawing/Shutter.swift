import RiffleRaster

/// Motion blur: a frame is the mean of several moments, from its own time until half way to the next frame's.
struct Shutter {
  private let offsets: [Double]

  /// With nil or 1 for `moments`, frames are sharp.
  init(moments: Int?, fps: Double) {
    let count = moments ?? 1
    offsets = (0..<count).map { Double($0) / Double(count) / (2 * fps) }
  }

  func states(of prepared: PreparedScene, at time: Double) throws -> [FrameState] {
    try offsets.map { try prepared.playback.state(at: time + $0) }
  }

  func painting(of prepared: PreparedScene, at time: Double) throws -> Painting {
    guard offsets.count > 1, case let states = try states(of: prepared, at: time),
      states.contains(where: { $0 != states[0] })
    else { return try prepared.painting(at: time) }
    var mean = PixelMean(width: prepared.width, height: prepared.height)
    for offset in offsets { mean.add(try prepared.picture(at: time + offset)) }
    return Painting(Layer(mean.bitmap))
  }
}
