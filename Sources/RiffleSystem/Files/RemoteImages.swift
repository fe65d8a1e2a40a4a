import RiffleCore

/// Fetches images by URL, each once however many threads ask, and keeps those in recent use.
package final class RemoteImages: RemoteFiles, ReclaimableCache {
  /// Gives a URL's bytes, and the seconds for which they may be used.
  package typealias Fetch = @Sendable (_ url: String) throws -> (bytes: [UInt8], life: Double)

  private struct Download {
    var bytes: [UInt8]
    var version: String
  }

  private struct Entry {
    var outcome: Result<Download, RiffleError>
    var expiry: Double

    var byteCount: Int { (try? outcome.get().bytes.count) ?? 0 }
  }

  private struct State {
    var entries = LRUCache<ExactString, Entry>(budget: 48 << 20)
    /// What renders have fetched ahead. It stays however full the cache is, and however long they take.
    var held: [ExactString: (entry: Entry, holders: Int)] = [:]
    var heldBytes = 0
    var beingFetched = Set<ExactString>()

    mutating func hold(_ entry: Entry, for key: ExactString, change: Int) {
      let holders = (held[key]?.holders ?? 0) + change
      heldBytes += (holders > 0 ? entry.byteCount : 0) - (held[key]?.entry.byteCount ?? 0)
      held[key] = holders > 0 ? (entry, holders) : nil
    }
  }

  private final class Held: HeldFile {
    let byteCount: Int
    private let key: ExactString
    private let state: Monitor<State>

    init(_ entry: Entry, for key: ExactString, in state: Monitor<State>) {
      (byteCount, self.key, self.state) = (entry.byteCount, key, state)
      state.update { $0.hold(entry, for: key, change: 1) }
    }

    deinit { state.update { if let entry = $0.held[key]?.entry { $0.hold(entry, for: key, change: -1) } } }
  }

  private struct Source: FileSource {
    let base: any FileSource
    let images: RemoteImages

    var remote: (any RemoteFiles)? { images }

    func open(_ path: String) throws -> any ByteStream {
      Path.isRemote(path) ? MemoryStream(try images.download(path).bytes) : try base.open(path)
    }

    func files(under path: String) throws -> [String]? { Path.isRemote(path) ? nil : try base.files(under: path) }

    func version(of path: String) -> String? {
      Path.isRemote(path) ? try? images.download(path).version : base.version(of: path)
    }
  }

  /// Even a failure, or an image that forbids caching, is kept for this many seconds: one render asks several times.
  private static let shortestLife = 5.0

  private let fetch: Fetch
  private let state = Monitor(State())

  package init(fetch: @escaping Fetch) {
    self.fetch = fetch
    MemoryBudget.process.add(self)
  }

  /// A source that reads URLs from here, and all else from `base`.
  package func over(_ base: any FileSource) -> any FileSource { Source(base: base, images: self) }

  package func hold(_ url: String) -> any HeldFile { Held(freshEntry(for: url), for: ExactString(url), in: state) }

  package var byteCount: Int { state.update { max($0.entries.totalCost, $0.heldBytes) } }
  package func removeAll() { state.update { $0.entries.removeAll() } }

  private func download(_ url: String) throws -> Download {
    try (state.update { $0.held[ExactString(url)]?.entry } ?? freshEntry(for: url)).outcome.get()
  }

  private func freshEntry(for url: String) -> Entry {
    let key = ExactString(url)
    let kept: Entry? = state.wait(
      until: { !$0.beingFetched.contains(key) },
      then: { state in
        let entry = state.entries.value(for: key) ?? state.held[key]?.entry
        if let entry, entry.expiry > MonotonicClock.now { return entry }
        state.beingFetched.insert(key)
        return nil
      })
    if let kept { return kept }
    let entry = newEntry(for: url)
    state.update { state in
      state.entries.insert(entry, for: key, cost: entry.byteCount + url.utf8.count + 2048)
      state.beingFetched.remove(key)
    }
    return entry
  }

  private func newEntry(for url: String) -> Entry {
    do {
      let (bytes, life) = try fetch(url)
      let download = Download(bytes: bytes, version: Digest.sha256(bytes))
      return Entry(outcome: .success(download), expiry: MonotonicClock.now + max(life, Self.shortestLife))
    } catch {
      return Entry(outcome: .failure(RiffleError(error)), expiry: MonotonicClock.now + Self.shortestLife)
    }
  }
}
