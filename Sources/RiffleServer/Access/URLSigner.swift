import Glibc
import RiffleCore
import RiffleSystem

/// Makes and checks the `sig` of template URLs: the HMAC-SHA256, in hex, of the path and the query before it.
package struct URLSigner: Sendable {
  static let signatureName = "sig"
  static let expiryName = "expires"

  private let key: [UInt8]

  package init(key: String) { self.key = Array(key.utf8) }

  /// `url` with `values` for its placeholders added, and a signature at its end.
  ///
  /// `url` may be whole, or start at `/v1/templates/`. `expiry` is in seconds since 1970.
  package func sign(_ url: String, values: [(name: String, value: String)] = [], expiry: Int? = nil) throws -> String {
    guard let start = url.firstRange(of: "/v1/templates/")?.lowerBound else {
      throw RiffleError.input(
        "\(url.quoted) is not a template's URL",
        remedy: "write it as /v1/templates/NAME.png?title=Hello, with or without the host")
    }
    guard !url.utf8.contains(UInt8(ascii: "#")) else {
      throw RiffleError.input(
        "a browser sends nothing after the # in \(url.quoted)", remedy: "write it as %23, or use --set")
    }
    var target: Target
    do {
      target = try Target(String(url[start...]))
    } catch {
      throw RiffleError(.input, Problem(error).diagnostics)
    }
    let added: [Target.Parameter] =
      values.map { (name: Query.parameterName(forPlaceholder: $0.name), value: $0.value) }
      + (expiry.map { [(Self.expiryName, String($0))] } ?? [])
    target.parameters.removeAll { old in old.name == Self.signatureName || added.contains { $0.name == old.name } }
    target.parameters += added
    target.parameters.append((Self.signatureName, signature(of: target.encoded)))
    return url[..<start] + target.encoded
  }

  /// Throws unless the request's last parameter is its signature, and it has not expired.
  func verify(_ request: Request) throws {
    var target = try Target(request.rawTarget)
    guard let given = target.parameters.popLast(), given.name == Self.signatureName else {
      throw Problem(.forbidden, "the URL does not end in a signature", remedy: "make one with `riffle sign`")
    }
    // The text as it was sent suits any signer's way of escaping, and the strict form survives a crawler's.
    let sent = request.rawTarget.utf8.dropLast("&\(given.name)=\(given.value)".utf8.count)
    let forms =
      [target.encoded] + (request.rawTarget.hasSuffix(given.value) ? [String(decoding: sent, as: UTF8.self)] : [])
    guard forms.contains(where: { signature(of: $0).isSameSecret(as: given.value) }) else {
      throw Problem(.forbidden, "the signature does not match the URL", remedy: "sign it again after any change")
    }
    if let left = Self.secondsLeft(in: target.parameters), left <= 0 {
      throw Problem(.forbidden, "the URL has expired", remedy: "sign it again")
    }
  }

  /// Nil for a URL that never expires. An expiry that cannot be read has passed.
  static func secondsLeft(in parameters: [Target.Parameter]) -> Int? {
    parameters.first { $0.name == expiryName }.map { max(0, Int($0.value) ?? 0) - time(nil) }
  }

  private func signature(of text: String) -> String { Digest.hmacSHA256(Array(text.utf8), key: key) }
}

extension String {
  /// Compares digests, so that the time taken says nothing of how much of a guess was right.
  func isSameSecret(as other: String) -> Bool {
    zip(Digest.sha256(Array(utf8)).utf8, Digest.sha256(Array(other.utf8)).utf8).reduce(0) { $0 | ($1.0 ^ $1.1) } == 0
  }
}
