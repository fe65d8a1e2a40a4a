import RiffleCore
import RiffleSystem

/// Fetches images by URL from allowed hosts, and keeps those in recent use. Threads share it.
package final class RemoteImages: Sendable {
  private struct Download {
    var bytes: [UInt8]
    var version: String
  }

  private struct Entry {
    var outcome: Result<Download, RiffleError>
    var expiry: Double
  }

  private struct State {
    var entries = LRUCache<String, Entry>(budget: 48 << 20)
    var beingFetched = Set<String>()
  }

  private struct Source: FileSource {
    let base: any FileSource
    let remote: RemoteImages

    func open(_ path: String) throws -> any ByteStream {
      Path.isRemote(path) ? MemoryStream(try remote.download(path).bytes) : try base.open(path)
    }

    func files(under path: String) throws -> [String]? { Path.isRemote(path) ? nil : try base.files(under: path) }

    func version(of path: String) -> String? {
      Path.isRemote(path) ? try? remote.download(path).version : base.version(of: path)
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
  }

  /// A source that reads URLs from here, and all else from `base`.
  package func over(_ base: any FileSource) -> any FileSource { Source(base: base, remote: self) }

  private func download(_ url: String) throws -> Download {
    let kept: Entry? = state.wait(
      until: { !$0.beingFetched.contains(url) },
      then: { state in
        if let entry = state.entries.value(for: url), entry.expiry > MonotonicClock.now { return entry }
        state.beingFetched.insert(url)
        return nil
      })
    if let kept { return try kept.outcome.get() }
    let entry = fetch(url)
    state.update { state in
      let size = (try? entry.outcome.get().bytes.count) ?? 0
      state.entries.insert(entry, for: url, cost: size + url.utf8.count + 2048)
      state.beingFetched.remove(url)
    }
    return try entry.outcome.get()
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
      let response = try send(request)
      if response.status == 200 { return response }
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

  /// The seconds for which a response may be used: its `max-age`, or five minutes.
  private static func life(of response: HTTPResponse) -> Double {
    let rules = (response.headers["cache-control"] ?? "").lowercased().split(separator: ",").map(\.trimmed)
    if rules.contains("no-store") || rules.contains("no-cache") { return shortestLife }
    let stated = rules.first { $0.hasPrefix("max-age=") }.flatMap { Int($0.dropFirst(8)) }
    return Double(stated ?? 300).clamped(to: shortestLife...86_400)
  }
}
