import RiffleCore
import RiffleSystem

/// An animation as runs of frames that are known to be equal, so that each is drawn once.
struct FrameRuns {
  /// A run's picture with those of its neighbours.
  struct Window<Picture> {
    var number: Int
    var previous: Picture?
    var current: Picture
    var next: Picture?
  }

  let source: any FrameSource
  let clock: FrameClock
  let threads: Int
  /// The frames of each run.
  let frames: [Range<Int>]

  init(_ source: any FrameSource, clock: FrameClock, threads: Int) {
    var frames = [0..<1]
    for index in 1..<source.count {
      let longer = frames[frames.count - 1].lowerBound..<index + 1
      if clock.canHold(longer), source.isSame(index - 1, as: index) {
        frames[frames.count - 1] = longer
      } else {
        frames.append(index..<index + 1)
      }
    }
    (self.source, self.clock, self.frames) = (source, clock, frames)
    self.threads = threads.clamped(to: 1...frames.count)
  }

  func draw(_ run: Int, thread: Int) throws -> Bitmap { try source.frame(frames[run].lowerBound, thread: thread) }

  /// Draws and encodes the runs on several threads, and has the patches appended in order with their delays in ticks.
  ///
  /// A patch that repeats the picture before it lengthens that one's delay instead. Only a few pictures exist at once.
  func encode<Picture, Patch>(
    into file: inout FileBuilder, progress: (_ done: Int, _ total: Int) -> Void,
    draw: (_ run: Int, _ thread: Int) throws -> Picture,
    patch: (Window<Picture>, _ thread: Int) throws -> (patch: Patch, role: PatchRole),
    append: (Patch, _ delay: Int, _ file: inout [UInt8]) throws -> Void
  ) throws {
    let pictures = Handover<Picture>()
    var numbers = frames.indices.makeIterator()
    var held: (patch: Patch, frames: Range<Int>)?
    func around(_ run: Int) -> Range<Int> { (run - 1..<run + 2).clamped(to: frames.indices) }

    try OrderedPipeline.run(threads: threads) {
      numbers.next()
    } transform: { number, thread in
      // Each turn draws the next picture before it waits for any other, so no two turns wait for each other.
      for run in (number == 0 ? 0 : number + 1)..<around(number).upperBound {
        pictures.put(Result { try draw(run, thread) }, as: run, takers: around(run).count)
      }
      let window = Window(
        number: number, previous: number > 0 ? try pictures.take(number - 1) : nil, current: try pictures.take(number),
        next: number + 1 < frames.count ? try pictures.take(number + 1) : nil)
      return (try patch(window, thread), frames[number])
    } deliver: { made, frames in
      if let last = held, made.role != .change, clock.canHold(last.frames.lowerBound..<frames.upperBound) {
        held = (made.role == .replacement ? made.patch : last.patch, last.frames.lowerBound..<frames.upperBound)
      } else {
        if let held { try append(held.patch, clock.delay(of: held.frames), &file.tail) }
        try file.makeRoom(done: frames.upperBound, of: source.count)
        held = (made.patch, frames)
      }
      progress(frames.upperBound, source.count)
    }
    if let held { try append(held.patch, clock.delay(of: held.frames), &file.tail) }
  }
}

/// How an encoded run stands to the one before it.
enum PatchRole {
  case change
  /// The same picture. The patch is written only if the delay before it cannot grow.
  case repetition
  /// The same picture, and the patch is to be written in place of the one before.
  case replacement
}

/// Passes values between threads, and lets go of each when its last taker has had it.
private struct Handover<Value> {
  private let slots = Monitor<[Int: (value: Result<Value, any Error>, takers: Int)]>([:])

  func put(_ value: Result<Value, any Error>, as key: Int, takers: Int) { slots.update { $0[key] = (value, takers) } }

  func take(_ key: Int) throws -> Value {
    let value = slots.wait {
      $0[key] != nil
    } then: { slots in
      let slot = slots.removeValue(forKey: key)
      if let slot, slot.takers > 1 { slots[key] = (slot.value, slot.takers - 1) }
      return slot?.value
    }
    guard let value else { throw RiffleError.system("a frame was lost between threads") }
    return try value.get()
  }
}
