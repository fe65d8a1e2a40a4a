import Glibc
import RiffleCore
import RiffleSystem

/// Fetches images by URL from allowed hosts, and keeps those in recent use. Threads share it.
package final class RemoteImages: RemoteFiles, ReclaimableCache {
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

  private static let mostRedirects = 5
  /// Even a failure, or an image that forbids caching, is kept for this many seconds: one render asks several times.
  private static let shortestLife = 5.0

  private let hosts: AllowedHosts
  private let limits: Limits
  private let timeLimit: Double
  private let client = HTTPClient()
  private let state = Monitor(State())

  /// `timeLimit` is in seconds, for one image with all its redirects.
  package init(hosts: AllowedHosts, limits: Limits, timeLimit: Double = 10) {
    self.hosts = hosts
    self.limits = limits
    self.timeLimit = timeLimit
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
    let entry = fetch(url)
    state.update { state in
      state.entries.insert(entry, for: key, cost: entry.byteCount + url.utf8.count + 2048)
      state.beingFetched.remove(key)
    }
    return entry
  }

  /// Every failure counts as bad input, so that it costs one row and a `fallback` can stand in.
  private func fetch(_ url: String) -> Entry {
    var current = url
    do {
      let response = try follow(&current)
      let download = Download(bytes: response.body, version: Digest.sha256(response.body))
      return Entry(outcome: .success(download), expiry: MonotonicClock.now + Self.life(of: response))
    } catch {
      let subject = current == url ? url.quoted : "\(url.quoted), which leads to \(current.quoted)"
      let failure = RiffleError.input("cannot fetch \(subject): \(error.reason)", remedy: error.remedy)
      return Entry(outcome: .failure(failure), expiry: MonotonicClock.now + Self.shortestLife)
    }
  }

  private func follow(_ url: inout String) throws(Refusal) -> HTTPResponse {
    let deadline = MonotonicClock.now + timeLimit
    for _ in 0...Self.mostRedirects {
      var request = try hosts.request(for: url)
      request.headers["Accept"] = "image/png, image/jpeg, image/webp, image/gif, image/svg+xml, */*;q=0.1"
      (request.sizeLimit, request.timeLimit) = (limits[.imageBytes], deadline - MonotonicClock.now)
      request.acceptsCompression = true
      let response = try send(request)
      // 203 is a 200 that has passed through a proxy which may have changed it.
      if response.status == 200 || response.status == 203 { return response }
      guard let next = response.redirect else { throw Refusal(reason: "the server answered \(response.status)") }
      url = next
    }
    throw Refusal(reason: "it is redirected more than \(Self.mostRedirects) times")
  }

  private func send(_ request: HTTPRequest) throws(Refusal) -> HTTPResponse {
    do {
      return try client.send(request)
    } catch {
      let remedy: String? =
        switch error {
        case .tooLarge: "use a smaller image, or raise the limit with \(option: Limit.imageBytes.flag)"
        case .addressRefused: "a wildcard reaches only public addresses, so give \(option: "allow-host") the full name"
        default: nil
        }
      throw Refusal(reason: error.description, remedy: remedy)
    }
  }

  /// The seconds for which a response is used: what its headers say, or five minutes.
  private static func life(of response: HTTPResponse) -> Double {
    Double(response.freshness(at: time(nil)) ?? 300).clamped(to: shortestLife...86_400)
  }
}
