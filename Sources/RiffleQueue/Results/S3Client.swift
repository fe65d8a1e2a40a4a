import RiffleCore
import RiffleNetwork
import RiffleSystem

/// The few calls of S3's API that results need.
struct S3Client: Sendable {
  private let endpoint: String?
  private let configuredRegion: String
  private let signer: S3Signer
  private let certificateFile: String?
  private static let http = HTTPClient()
  /// The regions that stores have redirected to, by endpoint and bucket.
  private static let learntRegions = Monitor([[String?]: String]())
  /// The longest wait before each further try, in seconds.
  private static let pauses = [0.1, 0.2, 0.4, 0.8]

  /// Reads the usual `AWS_*` variables.
  init(environment: (String) -> String?) throws {
    guard let accessKey = environment("AWS_ACCESS_KEY_ID"), let secretKey = environment("AWS_SECRET_ACCESS_KEY") else {
      throw RiffleError.system("there are no keys for S3", remedy: "set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY")
    }
    endpoint = environment("AWS_ENDPOINT_URL_S3") ?? environment("AWS_ENDPOINT_URL")
    configuredRegion = environment("AWS_REGION") ?? environment("AWS_DEFAULT_REGION") ?? "us-east-1"
    signer = S3Signer(accessKey: accessKey, secretKey: secretKey, sessionToken: environment("AWS_SESSION_TOKEN"))
    certificateFile = environment("AWS_CA_BUNDLE")
  }

  func get(_ object: S3Path, sizeLimit: Int) throws -> [UInt8] {
    try send("GET", object, to: "read", sizeLimit: sizeLimit)
  }

  func put(_ bytes: [UInt8], at object: S3Path, contentType: String) throws {
    try send("PUT", object, to: "write", headers: ["Content-Type": contentType], body: bytes)
  }

  func copy(_ source: S3Path, to object: S3Path) throws {
    let headers = ["x-amz-copy-source": "/\(source.bucket)/\(Self.encode(source.key, keepingSlashes: true))"]
    try send("PUT", object, to: "write", headers: headers, body: [], expecting: "CopyObjectResult")
  }

  func delete(_ object: S3Path) throws { try send("DELETE", object, to: "remove") }

  /// Every object whose key starts with that of `prefix`.
  func list(_ prefix: S3Path, pageSize: Int = 1000) throws -> [S3Path] {
    var objects: [S3Path] = []
    var token: String?
    repeat {
      // The query is signed as it is written, so it is in the canonical order.
      let query =
        (token.map { "continuation-token=\(Self.encode($0))&" } ?? "")
        + "list-type=2&max-keys=\(pageSize)&prefix=\(Self.encode(prefix.key))"
      let page = try send("GET", prefix, to: "list", query: query, expecting: "ListBucketResult")
      objects += XMLReader.texts(of: "Key", in: page).map { S3Path(bucket: prefix.bucket, key: $0) }
      token = XMLReader.texts(of: "NextContinuationToken", in: page).first { !$0.isEmpty && $0 != token }
    } while token != nil
    return objects
  }

  /// Other stores take the bucket in the path. So does Amazon's for a name with dots, which its certificate lacks.
  func url(of object: S3Path) -> String {
    let key = Self.encode(object.key, keepingSlashes: true)
    if let endpoint { return Path.join(endpoint, "\(object.bucket)/\(key)") }
    let region = region(of: object.bucket)
    let host = "s3.\(region).amazonaws.com" + (region.hasPrefix("cn-") ? ".cn" : "")
    return object.bucket.contains(".")
      ? "https://\(host)/\(object.bucket)/\(key)" : "https://\(object.bucket).\(host)/\(key)"
  }

  /// Sends a request, to the bucket itself if there is a `query`. It is tried again after a transient fault, and once
  /// in another region. `result` is the element that the body of a success must be.
  @discardableResult
  func send(
    _ method: String, _ object: S3Path, to verb: String, query: String? = nil, headers: [String: String] = [:],
    body: [UInt8]? = nil, sizeLimit: Int = 0, expecting result: Substring? = nil
  ) throws -> [UInt8] {
    let bucket = S3Path(bucket: object.bucket, key: "")
    var request = HTTPRequest(method, "", headers: headers, body: body)
    request.headers["x-amz-content-sha256"] = Digest.sha256(body ?? [])
    request.sizeLimit = max(sizeLimit, request.sizeLimit)
    request.timeLimit = 60 + Double(body?.count ?? sizeLimit) / 100_000
    var (pauses, wasRedirected, hasTimedOut) = (Self.pauses[...], false, false)
    while true {
      var (kind, reason, isTransient) = (RiffleError.Kind.system, "", false)
      request.url = query.map { url(of: bucket) + "?" + $0 } ?? url(of: object)
      do throws(HTTPFailure) {
        let response = try sendSigned(request, bucket: object.bucket)
        guard let fault = S3Fault(response, expecting: result) else { return response.body }
        if fault.isRedirect, !wasRedirected, learnRegion(of: bucket, from: response) {
          wasRedirected = true
          continue
        }
        (reason, isTransient) = (fault.reason, fault.isTransient)
        // As on the disk, a result that was removed is no fault of the system.
        if response.status == 404, method == "GET", query == nil { kind = .input }
      } catch {
        reason = error.description
        if case .unreachable = error { isTransient = true }
        // Each of these takes a minute, so only the first earns another try.
        if error == .timedOut { (isTransient, hasTimedOut) = (!hasTimedOut, true) }
      }
      guard isTransient, let pause = pauses.popFirst() else {
        throw RiffleError(kind, [Diagnostic(.error, "cannot \(verb) \(object.url.quoted): \(reason)")])
      }
      MonotonicClock.sleep(.random(in: pause / 2...pause))
    }
  }

  private func region(of bucket: String) -> String {
    Self.learntRegions.update { $0[[endpoint, bucket]] } ?? configuredRegion
  }

  private func sendSigned(_ request: HTTPRequest, bucket: String) throws(HTTPFailure) -> HTTPResponse {
    var request = request
    request.certificateFile = certificateFile ?? request.certificateFile
    signer.sign(&request, region: region(of: bucket), at: .now)
    return try Self.http.send(request)
  }

  /// A redirect's `Location` is never used, so no answer can send the files or the session's token to another host.
  private func learnRegion(of bucket: S3Path, from response: HTTPResponse) -> Bool {
    let region =
      S3Fault.region(namedIn: response)
      ?? (try? sendSigned(HTTPRequest("HEAD", url(of: bucket)), bucket: bucket.bucket)).flatMap(S3Fault.region)
    guard let region else { return false }
    Self.learntRegions.update { $0[[endpoint, bucket.bucket]] = region }
    return true
  }

  /// Percent-encodes all but the unreserved characters, as the signature requires.
  private static func encode(_ text: String, keepingSlashes: Bool = false) -> String {
    text.utf8.percentEncoded(keeping: keepingSlashes ? "/" : "")
  }
}
