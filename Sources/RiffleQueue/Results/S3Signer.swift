import RiffleNetwork
import RiffleSystem

/// Signs requests with AWS Signature Version 4. libcurl can too, but its versions differ in how they escape.
struct S3Signer: Sendable {
  var accessKey: String
  var secretKey: String
  var sessionToken: String?

  /// Signs every header that the request has. Its URL must be escaped already, with its query in order.
  func sign(_ request: inout HTTPRequest, region: String, at time: Timestamp) {
    let address = request.url.split(separator: "?", maxSplits: 1)
    let parts = address[0].split(separator: "/", maxSplits: 3, omittingEmptySubsequences: false).dropFirst(2)
    let stamp = time.toTheSecond.filter { $0 != "-" && $0 != ":" }
    let payload = request.headers["x-amz-content-sha256"] ?? Digest.sha256(request.body ?? [])
    let standardPort = request.url.lowercased().hasPrefix("https:") ? ":443" : ":80"
    request.headers["Host"] = parts.first.map {
      String($0.dropLast($0.hasSuffix(standardPort) ? standardPort.count : 0))
    }
    request.headers["x-amz-date"] = stamp
    request.headers["x-amz-content-sha256"] = payload
    request.headers["x-amz-security-token"] = sessionToken

    let headers = request.headers.map { name, value in
      (name: name.lowercased(), value: value.split(separator: " ").joined(separator: " "))
    }.sorted { $0.name < $1.name }
    let names = headers.map(\.name).joined(separator: ";")
    let (path, query) = ("/" + String(parts.dropFirst().first ?? ""), String(address.dropFirst().first ?? ""))
    let lines = headers.map { "\($0.name):\($0.value)\n" }.joined()
    let canonical = [request.method, path, query, lines, names, payload].joined(separator: "\n")

    let scopeParts = [String(stamp.prefix(8)), region, "s3", "aws4_request"]
    let scope = scopeParts.joined(separator: "/")
    let key = scopeParts.reduce(Array("AWS4\(secretKey)".utf8)) { Digest.rawHMACSHA256(Array($1.utf8), key: $0) }
    let text = "AWS4-HMAC-SHA256\n\(stamp)\n\(scope)\n\(Digest.sha256(Array(canonical.utf8)))"
    request.headers["Authorization"] =
      "AWS4-HMAC-SHA256 Credential=\(accessKey)/\(scope), SignedHeaders=\(names), "
      + "Signature=\(Digest.hmacSHA256(Array(text.utf8), key: key))"
  }
}
