import Riffle
import RiffleNetwork
import Testing

/// Every URL that is fetched, or that would be if a check failed, is on a host that the test started.
struct RemoteImageTests {
  private let host: PictureHost
  private let other: PictureHost
  private let blue = Array(square("blue").utf8)

  init() throws { (host, other) = (try PictureHost(), try PictureHost()) }

  private func fetch(_ url: String, from remote: RemoteImages? = nil) throws -> [UInt8] {
    try (remote ?? host.remoteImages()).over(MemoryFiles([:])).open(url).readAll()
  }

  private func failure(_ url: String, from remote: RemoteImages? = nil) throws -> String {
    let error = try #require(throws: RiffleError.self) { try fetch(url, from: remote) }
    #expect(error.kind == .input)
    return error.description.withFlags
  }

  @Test func fetchesOnceAndEscapesThePath() throws {
    let (remote, url) = (try host.remoteImages(), host.url("/é 1.svg"))
    #expect(remote.over(MemoryFiles([:])).version(of: url) != nil)
    #expect(try fetch(url, from: remote) == blue)
    #expect(host.asked.map { $0.uppercased() } == ["/%C3%A9%201.SVG"])
  }

  @Test func asksNoOtherHost() throws {
    let disguised = [
      "http://\(host.address)@\(other.address)/", "http://\(host.address)\\@\(other.address)/",
      "http:///\(other.address)/",
    ]
    for url in disguised { #expect(try failure(url).contains("not a plain name")) }
    #expect(try failure(other.url("/a.svg")).contains("--allow-host \(other.address)"))
    #expect(try host.remoteImages().over(MemoryFiles([:])).version(of: other.url("/a.svg")) == nil)
    _ = try Site().get("/v1/templates/framed.png?photo=\(other.url("/a.svg"))").problem(422)
    #expect(other.asked.isEmpty)
  }

  @Test func checksEachRedirect() throws {
    #expect(try fetch(host.url("/go?to=/a.svg")) == blue)
    #expect(try failure(host.url("/go?to=\(other.url("/a.svg"))")).contains("is not allowed"))
    #expect(try failure(host.url("/go?to=ftp://\(other.address)/a.svg")).contains("neither http nor https"))
    #expect(try failure(host.url("/loop")).contains("more than 5 times"))
    #expect(other.asked.isEmpty)
  }

  @Test func keepsToItsLimits() throws {
    var limits = Limits()
    limits.imageBytes = blue.count - 1
    #expect(try failure(host.url("/a.svg"), from: host.remoteImages(limits: limits)).contains("--limit-image-bytes"))
    #expect(try failure(host.url("/hold"), from: host.remoteImages(timeLimit: 0.1)).contains("in time"))
    #expect(try failure(host.url("/missing")).contains("answered 404"))
  }

  @Test func keepsAWildcardOffPrivateAddresses() throws {
    // libcurl itself resolves every name under `localhost` to loopback.
    let (remote, port) = (
      RemoteImages(hosts: try AllowedHosts(["*.localhost"]), limits: Limits()), host.address.port ?? 0
    )
    #expect(try failure("http://a.localhost:\(port)/", from: remote).contains("only public addresses"))
    #expect(
      try failure("http://localhost:\(port)/", from: remote).contains("the host localhost:\(port) is not allowed"))
    #expect(host.asked.isEmpty)
  }

  @Test func knowsPublicAddresses() {
    let closed = [
      "10.1.2.3", "127.0.0.1", "0.0.0.0", "169.254.0.1", "172.31.0.1", "192.168.1.1", "100.64.0.1", "::1", "fd00::1",
      "fe80::1", "::ffff:10.0.0.1",
    ]
    #expect(closed.filter(AllowedHosts.isPublic).isEmpty)
    for address in ["172.32.0.1", "100.128.0.1", "2400::1"] { #expect(AllowedHosts.isPublic(address: address)) }
  }

  @Test(arguments: ["*", "https://a.example", "a.example/x", "a.example:99999", "", "a.*.example"])
  func refusesABadPattern(pattern: String) {
    #expect(throws: RiffleError.self) { try AllowedHosts([pattern]) }
  }
}
