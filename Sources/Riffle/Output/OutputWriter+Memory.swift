extension OutputWriter {
  /// Waits for room in the process's memory budget, and runs `body` with as many of `threads` as fit.
  func withMemory<Result>(for prepared: PreparedScene, threads: Int, _ body: (_ threads: Int) throws -> Result) throws
    -> Result
  {
    let (budget, need) = (MemoryBudget.process, memoryNeed(of: prepared))
    let fitting = need.eachThread == 0 ? threads : (budget.total / 2 - need.fixed) / need.eachThread
    let threads = max(1, min(threads, prepared.mostThreads, fitting))
    return try prepared.withMemory(bytes: need.fixed + threads * need.eachThread) { try body(threads) }
  }

  /// An estimate in bytes, from the copies of the canvas and of its cards that are held at once.
  private func memoryNeed(of prepared: PreparedScene) -> (fixed: Int, eachThread: Int) {
    let (canvas, cards) = (prepared.canvasBytes, prepared.cardBytes(at: time))
    // The backdrop, the picture and its file; a card's face, what is kept under it, its shadow and its images.
    guard isAnimated else { return (3 * canvas + 4 * cards, 0) }
    let frames = Int(saturating: prepared.duration * fps).clamped(to: 0...prepared.context.limits[.frames]) + 1
    // An encoder keeps some frames as samples, and a sheet keeps them all. The file may be held too.
    let everyFrame = Double(canvas) * Double(frames)
    let kept = min(everyFrame, format.hasMap ? 8 * Double(prepared.context.limits[.canvasPixels]) : 40e6)
    let file = format.isFolder ? 0 : min(everyFrame / 32, 128e6)
    return (min(frames + 2, 6) * canvas + 6 * cards + Int(saturating: kept + file), 4 * canvas)
  }
}

extension PreparedScene {
  fileprivate var canvasBytes: Int { 4 * width * height }

  /// The cards that are shown at a time, up to as many as a scene's layers keep.
  fileprivate func cardBytes(at time: Double) -> Int {
    let area = ((try? poses(at: time)) ?? []).reduce(0) { $0 + $1.size.width * $1.size.height * scale * scale }
    return Int(saturating: min(4 * area, Double(4 * canvasBytes + (16 << 20))))
  }

  /// For laying out with no drawing, which still holds the images of one face.
  func withMemoryToCheck<Result>(_ body: () throws -> Result) throws -> Result {
    try withMemory(bytes: canvasBytes, body)
  }

  func withMemory<Result>(bytes: Int, _ body: () throws -> Result) throws -> Result {
    let room = try MemoryBudget.process.reserve(bytes, for: .renders, cancellation: context.cancellation)
    return try withExtendedLifetime(room, body)
  }
}
