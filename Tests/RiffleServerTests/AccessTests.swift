import Glibc
import Riffle
import RiffleNetwork
import TestSupport
import Testing

@testable import RiffleServer

struct AccessTests {
  private let bearer = ["Authorization": "Bearer sesame"]
  private let swatch = "/v1/templates/swatch.png"

  /// Access control is asked directly, so that no test ever listens beyond loopback.
  @Test(arguments: ["0.0.0.0", "::", "192.0.2.1"])
  func needsATokenBeyondLoopback(host: String) throws {
    var options = ServerOptions()
    let address = Authority(host: host, port: 8080)
    let error = try #require(throws: RiffleError.self) { try AccessControl(options).approve(listeningOn: address) }
    #expect(error.kind == .input && error.description.contains("RIFFLE_TOKEN"))
    options.token = "sesame"
    try AccessControl(options).approve(listeningOn: address)
  }

  @Test func refusesForeignHostsAndOriginsWhenThereIsNoToken() throws {
    let site = try Site()
    for host in ["cards.example", "localhost.cards.example", "127.0.0.1.cards.example:80", "localhost@cards.example"] {
      _ = try site.get(swatch, headers: ["Host": host]).problem(403)
    }
    for origin in ["https://cards.example", "null", "http://127.0.0.1:1"] {
      _ = try site.post("/v1/render", Site.swatch, headers: ["Origin": origin]).problem(403)
    }
    for host in ["localhost:9", "[::1]:8080", "127.0.0.1"] {
      #expect(try site.get(swatch, headers: ["Host": host, "Origin": "http://\(host)"]).status == 200)
    }
  }

  @Test func asksForTheToken() throws {
    let site = try Site(hasQueue: true) { $0.token = "sesame" }
    for path in [
      swatch, "/v1/templates", "/v1/sources/swatch", "/v1/jobs", "/v1/jobs/1", "/v1/jobs/1/files/a", "/metrics",
    ] {
      _ = try site.get(path).problem(401)
    }
    for path in ["/v1/render", "/v1/inspect", "/v1/jobs"] { _ = try site.post(path, Site.swatch).problem(401) }
    _ = try site.send("DELETE", "/v1/jobs/1").problem(401)
    #expect(try site.get(swatch, headers: ["Authorization": "Bearer sesam"]).headers["www-authenticate"] != nil)
    for path in ["/", "/healthz", "/openapi.json"] { #expect(try site.get(path).status == 200) }
    let response = try site.get(swatch, headers: bearer.merging(["Host": "cards.example"]) { $1 })
    #expect(response.status == 200 && response.headers["cache-control"]?.hasPrefix("private") == true)
  }

  @Test func opensOnlyTemplatesToThePublic() throws {
    let site = try Site { ($0.token, $0.hasPublicTemplates) = ("sesame", true) }
    #expect(try site.get(swatch).status == 200)
    _ = try site.get(swatch + "?scale=5").problem(403)
    _ = try site.get(swatch + "?motion-blur=5").problem(403)
    #expect(try site.get(swatch + "?scale=5", headers: bearer).status == 200)
    _ = try site.get("/v1/sources/swatch").problem(401)
    _ = try site.post("/v1/render", Site.swatch).problem(401)
  }

  @Test func requiresASignature() throws {
    let (site, signer) = (try Site { ($0.token, $0.signingKey) = ("sesame", "key") }, URLSigner(key: "key"))
    let url = try signer.sign(swatch, values: [("color", "rgb(0 0 255)")])
    let response = try site.get(url)
    #expect(try response.color() == .pureBlue)
    #expect(response.headers["riffle-warnings"] == nil)
    #expect(try site.get(url.replacing("%20", with: "+").replacing("%28", with: "(")).status == 200)
    let forged = [
      swatch, url.replacing("255", with: "254"), url.replacing(".png", with: ".gif"), url + "&scale=2",
      url.replacing("?", with: "?scale=2&"), String(url.dropLast()), try URLSigner(key: "other").sign(swatch),
    ]
    for url in forged { _ = try site.get(url).problem(403) }
    #expect(try site.get(swatch, headers: bearer).status == 200)
  }

  @Test func acceptsASignatureFromAnotherProgram() throws {
    let site = try Site { $0.signingKey = "key" }
    let target = swatch + "?color=rgb(0+0+255)"
    let program = "import hmac, sys; print(hmac.new(b'key', sys.argv[1].encode(), 'sha256').hexdigest(), end='')"
    let signature = try Subprocess.run(["/usr/bin/python3", "-c", program, target]).output
    #expect(try site.get("\(target)&sig=\(signature)").color() == .pureBlue)
  }

  @Test func letsSignaturesExpire() throws {
    let site = try Site { ($0.signingKey, $0.maxAge) = ("key", 100_000) }
    let signer = URLSigner(key: "key")
    #expect(try site.get(signer.sign(swatch, expiry: time(nil) - 1)).problem(403).detail.contains("expired"))
    let caching = try site.get(signer.sign(swatch, expiry: time(nil) + 9000)).headers["cache-control"]
    let seconds = try #require(caching?.split(separator: "=").last.flatMap { Int($0) })
    #expect((1...9000).contains(seconds))
  }

  @Test func signsPlaceholdersThatShareAnOptionsName() throws {
    let url = try URLSigner(key: "key").sign("https://a.example/cards" + swatch, values: [("scale", "2"), ("t", "é&")])
    #expect(url.hasPrefix("https://a.example/cards\(swatch)?set.scale=2&t=%C3%A9%26&sig="))
  }
}
