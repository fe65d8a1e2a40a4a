import RiffleCore
import RiffleNetwork
import RiffleSystem

/// The few calls of S3's API that results need.
struct S3Client: Sendable {
  private let endpoint: String?
  private let region: String
  private let signature: HTTPRequest.Signature
  private let sessionToken: String?
  private static let http = HTTPClient()

  /// Reads the usual `AWS_*` variables.
  init(environment: (String) -> String?) throws {
    guard let accessKey = environment("AWS_ACCESS_KEY_ID"), let secretKey = environment("AWS_SECRET_ACCESS_KEY") else {
      throw RiffleError.system("there are no keys for S3", remedy: "set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY")
    }
    endpoint = environment("AWS_ENDPOINT_URL_S3") ?? environment("AWS_ENDPOINT_URL")
    region = environment("AWS_REGION") ?? environment("AWS_DEFAULT_REGION") ?? "us-east-1"
    signature = HTTPRequest.Signature(accessKey: accessKey, secretKey: secretKey, region: region, service: "s3")
    sessionToken = environment("AWS_SESSION_TOKEN")
  }

  func get(_ object: S3Path, sizeLimit: Int) throws -> [UInt8] {
    try send("GET", object, to: "read", sizeLimit: sizeLimit)
  }

  func put(_ bytes: [UInt8], at object: S3Path, contentType: String) throws {
    try send("PUT", object, to: "write", headers: ["Content-Type": contentType], body: bytes)
  }

  func copy(_ source: S3Path, to object: S3Path) throws {
    let headers = ["x-amz-copy-source": "/\(source.bucket)/\(Self.encode(source.key, keepingSlashes: true))"]
    let answer = try send("PUT", object, to: "write", headers: headers, body: [])
    // A copy that fails late has the status 200 and an error in its body.
    if let reason = Self.reason(in: answer) { throw RiffleError.system("cannot write \(object.url.quoted): \(reason)") }
  }

  func delete(_ object: S3Path) throws { try send("DELETE", object, to: "remove") }

  /// Every object whose key starts with that of `prefix`.
  func list(_ prefix: S3Path, pageSize: Int = 1000) throws -> [S3Path] {
    var objects: [S3Path] = []
    var token: String?
    repeat {
      // libcurl signs the query as it is written, so it is in the canonical order.
      let query =
        (token.map { "continuation-token=\(Self.encode($0))&" } ?? "")
        + "list-type=2&max-keys=\(pageSize)&prefix=\(Self.encode(prefix.key))"
      let page = try send("GET", prefix, to: "list", query: query)
      objects += XMLReader.texts(of: "Key", in: page).map { S3Path(bucket: prefix.bucket, key: $0) }
      token = XMLReader.texts(of: "NextContinuationToken", in: page).first { !$0.isEmpty && $0 != token }
    } while token != nil
    return objects
  }

  /// Other stores take the bucket in the path. So does Amazon's for a name with dots, which its certificate lacks.
  func url(of object: S3Path) -> String {
    let key = Self.encode(object.key, keepingSlashes: true)
    if let endpoint { return Path.join(endpoint, "\(object.bucket)/\(key)") }
    let host = "s3.\(region).amazonaws.com"
    return object.bucket.contains(".")
      ? "https://\(host)/\(object.bucket)/\(key)" : "https://\(object.bucket).\(host)/\(key)"
  }

  /// Sends a request, to the bucket itself if there is a `query`, and tries again after a passing fault.
  @discardableResult
  func send(
    _ method: String, _ object: S3Path, to verb: String, query: String? = nil, headers: [String: String] = [:],
    body: [UInt8]? = nil, sizeLimit: Int = 0
  ) throws -> [UInt8] {
    let address = query.map { url(of: S3Path(bucket: object.bucket, key: "")) + "?" + $0 } ?? url(of: object)
    var request = HTTPRequest(method, address, headers: headers, body: body)
    request.headers["x-amz-content-sha256"] = Digest.sha256(body ?? [])
    request.headers["x-amz-security-token"] = sessionToken
    request.signature = signature
    request.sizeLimit = max(sizeLimit, request.sizeLimit)
    request.timeLimit = 60 + Double(body?.count ?? sizeLimit) / 100_000
    var (kind, reason) = (RiffleError.Kind.system, "")
    for pause in [0, 0.2, 1] {
      MonotonicClock.sleep(pause)
      do throws(HTTPFailure) {
        let response = try Self.http.send(request)
        if (200..<300).contains(response.status) { return response.body }
        reason = Self.reason(in: response.body) ?? "the store answered with the status \(response.status)"
        // As on the disk, a result that was removed is no fault of the system.
        if response.status == 404, method == "GET", query == nil { kind = .input }
        if response.status < 500, response.status != 429 { break }
      } catch {
        reason = error.description
        guard case .unreachable = error else { break }
      }
    }
    throw RiffleError(kind, [Diagnostic(.error, "cannot \(verb) \(object.url.quoted): \(reason)")])
  }

  private static func reason(in body: [UInt8]) -> String? {
    XMLReader.texts(of: "Code", in: body).first.map { code in
      ([code] + XMLReader.texts(of: "Message", in: body).prefix(1).map(\.quoted)).joined(separator: " ")
    }
  }

  /// Percent-encodes all but the unreserved characters, as the signature requires.
  private static func encode(_ text: String, keepingSlashes: Bool = false) -> String {
    text.utf8.percentEncoded(keeping: keepingSlashes ? "/" : "")
  }
}
