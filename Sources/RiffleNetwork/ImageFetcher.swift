import Glibc
import RiffleCore
import RiffleSystem

extension RemoteImages {
  /// Fetches over HTTP from the allowed hosts. `timeLimit` is in seconds, for one image with all its redirects.
  package convenience init(hosts: AllowedHosts, limits: Limits, timeLimit: Double = 10) {
    let fetcher = ImageFetcher(hosts: hosts, limits: limits, timeLimit: timeLimit)
    self.init { try fetcher.fetch($0) }
  }
}

private struct ImageFetcher: Sendable {
  private static let mostRedirects = 5

  let hosts: AllowedHosts
  let limits: Limits
  let timeLimit: Double
  let client = HTTPClient()

  /// Every failure counts as bad input, so that it costs one row and a `fallback` can stand in.
  func fetch(_ url: String) throws -> (bytes: [UInt8], life: Double) {
    var current = url
    do {
      let response = try follow(&current)
      // Where the headers say nothing, an image is used for five minutes.
      return (response.body, Double(min(response.freshness(at: time(nil)) ?? 300, 86_400)))
    } catch {
      let subject = current == url ? url.quoted : "\(url.quoted), which leads to \(current.quoted)"
      throw RiffleError.input("cannot fetch \(subject): \(error.reason)", remedy: error.remedy)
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
}
