/// Fetches the remote images of one run side by side, in the order in which they were asked for.
final class ImagePrefetcher: Sendable {
  /// The images of one scene. They stay in memory until it is dropped.
  final class Group: Sendable {
    private let prefetcher: ImagePrefetcher
    private let fetches: [Fetch]

    fileprivate init(_ fetches: [Fetch], of prefetcher: ImagePrefetcher) {
      (self.fetches, self.prefetcher) = (fetches, prefetcher)
    }

    deinit { prefetcher.release(fetches) }

    func wait(cancellation: Cancellation) throws {
      for fetch in fetches { try fetch.state.wait(cancellation: cancellation, until: { $0.isOver }, then: { _ in }) }
    }
  }

  fileprivate final class Fetch: Sendable {
    let url: ExactString
    let state = Monitor<(isOver: Bool, file: (any HeldFile)?)>((false, nil))

    init(_ url: ExactString) { self.url = url }
  }

  private struct State {
    /// Rows that show the same image share its fetch.
    var wanted: [ExactString: (fetch: Fetch, groups: Int, bytes: Int)] = [:]
    var line: [Fetch] = []
    var threads = 0
    var heldBytes = 0
  }

  private static let mostThreads = 24

  private let remote: any RemoteFiles
  /// Past this, an image is left for drawing to fetch when it comes to it.
  private let mostBytes = min(256 << 20, MemoryBudget.process.total / 8)
  private let state = Monitor(State())

  init(_ remote: any RemoteFiles) { self.remote = remote }

  /// Starts to fetch `urls`, and returns at once.
  func fetch(_ urls: [String]) -> Group {
    let (fetches, newThreads) = state.update { state in
      let fetches = urls.map(ExactString.init).map { url in
        let known = state.wanted[url]
        let fetch = known?.fetch ?? Fetch(url)
        // One that failed is asked for again, or a moment's outage would cost every later row of a long batch.
        let hasFailed = known?.bytes == 0 && fetch.state.value.isOver
        if hasFailed { fetch.state.update { $0.isOver = false } }
        if known == nil || hasFailed { state.line.append(fetch) }
        state.wanted[url] = (fetch, (known?.groups ?? 0) + 1, known?.bytes ?? 0)
        return fetch
      }
      let newThreads = min(state.line.count, Self.mostThreads - state.threads)
      state.threads += newThreads
      return (fetches, newThreads)
    }
    for _ in 0..<newThreads where (try? WorkerThread({ [self] in work() })) == nil { work() }
    return Group(fetches, of: self)
  }

  private func work() {
    while let (fetch, isWanted) = takeNext() {
      let file = isWanted ? remote.hold(fetch.url.text) : nil
      state.update { state in
        guard let file, state.wanted[fetch.url]?.fetch === fetch else { return }
        state.wanted[fetch.url]?.bytes = file.byteCount
        state.heldBytes += file.byteCount
      }
      fetch.state.update { $0 = (true, file) }
    }
  }

  private func takeNext() -> (Fetch, isWanted: Bool)? {
    state.update { state in
      guard !state.line.isEmpty else {
        state.threads -= 1
        return nil
      }
      let fetch = state.line.removeFirst()
      return (fetch, state.wanted[fetch.url]?.fetch === fetch && state.heldBytes < mostBytes)
    }
  }

  private func release(_ fetches: [Fetch]) {
    state.update { state in
      for fetch in fetches {
        state.wanted[fetch.url]?.groups -= 1
        guard state.wanted[fetch.url]?.groups == 0 else { continue }
        state.heldBytes -= state.wanted.removeValue(forKey: fetch.url)?.bytes ?? 0
      }
    }
  }
}
