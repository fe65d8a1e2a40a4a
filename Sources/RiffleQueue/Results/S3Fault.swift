import RiffleCore
import RiffleNetwork
import RiffleSystem

/// An answer from S3 that is not a success, and what to do about it. The rules are those of botocore.
struct S3Fault {
  private static let transientStatuses: Set = [429, 500, 502, 503, 504, 509]
  private static let transientCodes: Set = [
    "RequestTimeout", "RequestTimeoutException", "PriorRequestNotComplete", "BadDigest", "SlowDown", "Throttling",
    "ThrottlingException", "RequestThrottled", "RequestLimitExceeded", "BandwidthLimitExceeded",
  ]

  let reason: String
  /// Whether the same request may well succeed in a moment.
  let isTransient: Bool
  /// Whether the bucket is said to be in another region.
  let isRedirect: Bool

  /// Nil for a success. A copy or a list that fails late has the status 200 all the same, with an error or half a
  /// document in its body, so it succeeded only if the body is a whole `result` element.
  init?(_ response: HTTPResponse, expecting result: Substring?) {
    let isAccepted = (200..<300).contains(response.status)
    if isAccepted, result == nil || Self.rootOfWholeDocument(response.body) == result { return nil }
    let code = XMLReader.texts(of: "Code", in: response.body).first
    let message = XMLReader.texts(of: "Message", in: response.body).prefix(1).map(\.quoted)
    reason =
      code.map { ([$0.printable] + message).joined(separator: " ") }
      ?? (isAccepted ? "the store's answer is cut off" : "the store answered with the status \(response.status)")
    isTransient =
      isAccepted || Self.transientStatuses.contains(response.status) || Self.transientCodes.contains(code ?? "")
    isRedirect =
      [301, 302, 307].contains(response.status) || code == "PermanentRedirect"
      || code == "AuthorizationHeaderMalformed" && Self.region(namedIn: response) != nil
  }

  /// It goes into a host's name, so anything but a plain word is passed over.
  static func region(namedIn response: HTTPResponse) -> String? {
    let name = response.headers["x-amz-bucket-region"] ?? XMLReader.texts(of: "Region", in: response.body).first ?? ""
    return !name.isEmpty && name.utf8.allSatisfy { $0.isLetterOrDigit || $0 == UInt8(ascii: "-") } ? name : nil
  }

  private static func rootOfWholeDocument(_ body: [UInt8]) -> Substring? {
    let reader = XMLReader(body)
    do {
      let root = try reader.root()
      while try reader.next() != nil {}
      return root?.localName
    } catch {
      return nil
    }
  }
}
