import RiffleCore
import RiffleSystem

enum Status: Int, Sendable {
  case ok = 200
  case accepted = 202
  case found = 302
  case notModified = 304
  case badRequest = 400
  case unauthorized = 401
  case forbidden = 403
  case notFound = 404
  case methodNotAllowed = 405
  case conflict = 409
  case contentTooLarge = 413
  case unprocessableContent = 422
  case tooManyRequests = 429
  /// Only for the log and the metrics, with the number that nginx gives it.
  case clientClosedRequest = 499
  case internalServerError = 500
  case serviceUnavailable = 503

  /// "Not Found".
  var phrase: String {
    let words = "\(self)".flatMap { $0.isUppercase ? " \($0)" : "\($0)" }
    return words.prefix(1).map { $0.uppercased() }.joined() + words.dropFirst()
  }
}

/// An answer. For `HEAD` and 304 the body gives the length, and is not sent.
struct Response: Sendable {
  var status: Status
  var headers: [String: String]
  var body: [UInt8]
  /// What the log says besides the status.
  var remark: String?
  /// Room for the body, if that was found before the body was read.
  var room: MemoryBudget.Reservation?

  init(_ status: Status = .ok, type: String, body: [UInt8]) {
    self.status = status
    self.body = body
    headers = ["Content-Type": type, "Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"]
  }

  init(_ status: Status = .ok, type: String = "application/json", json: JSON) {
    self.init(status, type: type, body: Array(json.spellingMessages(Query.spellingOptions).pretty.utf8))
  }

  func sendsBody(to request: Request) -> Bool { request.method != "HEAD" && status != .notModified }

  /// The response with a validator, or a 304 if the client has it already.
  func validated(by tag: String, caching: String, for request: Request) -> Response {
    var response = self
    (response.headers["ETag"], response.headers["Cache-Control"]) = (tag, caching)
    if request.method != "POST", request.alreadyHas(tag) { response.status = .notModified }
    return response
  }
}
