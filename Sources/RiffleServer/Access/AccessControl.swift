import RiffleCore
import RiffleNetwork

/// Who may use a route.
enum Audience {
  case anyone
  /// Those with the token, if there is one.
  case tokenHolders
  /// Also those with a signed URL, or anyone if templates are public.
  case templateUsers
}

/// Decides, from its headers and its URL, whether a request is let in.
struct AccessControl: Sendable {
  private let token: String?
  private let signer: URLSigner?
  private let hasPublicTemplates: Bool
  private let listeningName: String

  init(_ options: ServerOptions) throws {
    token = options.token
    signer = options.signingKey.map(URLSigner.init)
    hasPublicTemplates = options.hasPublicTemplates
    listeningName = options.address.host
    guard signer == nil || !hasPublicTemplates else {
      throw RiffleError.input(
        "--public-templates asks for no signature, but RIFFLE_SIGNING_KEY is set", remedy: "leave out one of the two")
    }
    guard token?.utf8.allSatisfy({ $0 > 32 && $0 < 127 }) ?? true else {
      throw RiffleError.input(
        "RIFFLE_TOKEN has a space or a character that a header cannot carry",
        remedy: "make one with `openssl rand -hex 32`")
    }
  }

  func approve(listeningOn address: Authority) throws {
    guard token == nil, !address.isLoopback else { return }
    throw RiffleError.input(
      "other machines could reach \(address), and there is no token",
      remedy: "set RIFFLE_TOKEN to a long secret, such as `openssl rand -hex 32` makes, or listen on 127.0.0.1")
  }

  /// With no token, only the address protects the server, and a web page can aim a browser at any address.
  func checkOrigin(of request: Request) throws {
    guard token == nil else { return }
    let (host, remedy) = (request.headers["host"], "use localhost, or start the server with RIFFLE_TOKEN set")
    if let host, Authority(host).map({ $0.isLoopback || $0.host == listeningName }) != true {
      throw Problem(.forbidden, "the host \(host.quoted) is not this machine", remedy: remedy)
    }
    if let origin = request.headers["origin"], origin.lowercased() != host.map({ "http://\($0.lowercased())" }) {
      throw Problem(.forbidden, "a page from \(origin.quoted) may not use this server", remedy: remedy)
    }
  }

  func check(_ request: Request, isAmong audience: Audience) throws {
    if audience == .anyone || bearsToken(request) { return }
    if audience == .templateUsers, let signer { return try signer.verify(request) }
    if token == nil || audience == .templateUsers && hasPublicTemplates { return }
    let others = audience == .templateUsers ? "; for a web page, use signed URLs or --public-templates" : ""
    throw Problem(
      .unauthorized, request.headers["authorization"] == nil ? "the request has no token" : "the token is wrong",
      remedy: "send the server's RIFFLE_TOKEN as `Authorization: Bearer TOKEN`\(others)",
      headers: ["WWW-Authenticate": "Bearer realm=\"Riffle\""])
  }

  /// Whether a template's request got in only because templates are public.
  func isAnonymous(_ request: Request) -> Bool { hasPublicTemplates && !bearsToken(request) }

  func bearsToken(_ request: Request) -> Bool {
    guard let token, let given = request.headers["authorization"], given.prefix(7).lowercased() == "bearer " else {
      return false
    }
    return token.isSameSecret(as: given.dropFirst(7).trimmed)
  }
}
