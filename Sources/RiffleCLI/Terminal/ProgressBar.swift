import Riffle

/// A bar on standard error, drawn only on a terminal. One thread uses it at a time.
final class ProgressBar {
  private let noun: String
  private let isEnabled = FileDescriptor.standardError.isTerminal && Environment["TERM"] != "dumb"
  private let start = MonotonicClock.now
  private var lastDrawn: Double?

  /// `noun` is what is counted, in the plural.
  init(counting noun: String) { self.noun = noun }

  deinit { clear() }

  func update(done: Int, total: Int) {
    let now = MonotonicClock.now
    guard isEnabled, total > 1, now - (lastDrawn ?? 0) >= 0.05 else { return }
    lastDrawn = now
    let (width, share) = (28, (Double(done) / Double(total)).clamped(to: 0...1))
    let filled = Int(share * Double(width))
    let bar = String(repeating: "█", count: filled) + String(repeating: "░", count: width - filled)
    let left =
      now - start > 1 && done > 0 ? ", \(Int(saturating: ((now - start) * (1 / share - 1)).rounded(.up))) s left" : ""
    draw("\(bar) \(done.grouped) of \(total.grouped) \(noun)\(left)")
  }

  func clear() {
    if lastDrawn != nil { draw("") }
    lastDrawn = nil
  }

  /// Runs one of the library's asynchronous calls under a bar, until it ends or a signal cancels it.
  static func show<Value: Sendable>(
    during body: @escaping @Sendable (@escaping Renderer.ProgressHandler) async throws -> Value
  ) throws -> Value {
    let bar = Monitor<ProgressBar?>(nil)
    defer { bar.update { $0?.clear() } }
    return try Interruption.cancellation.wait(cleansUp: true) {
      try await body { progress in
        bar.update {
          $0 = $0 ?? ProgressBar(counting: progress.countsOutputs ? "rows" : "frames")
          $0?.update(done: progress.done, total: progress.total)
        }
      }
    }
  }

  private func draw(_ line: String) { try? FileDescriptor.standardError.write(Array("\r\(line)\u{1B}[K".utf8)) }
}
