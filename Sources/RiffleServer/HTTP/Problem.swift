import RiffleCore

/// A refusal or a failure, in the form of RFC 9457.
struct Problem: Error, Sendable {
  var status: Status
  var diagnostics: [Diagnostic]
  var headers: [String: String] = [:]

  init(_ status: Status, _ message: String, remedy: String? = nil, headers: [String: String] = [:]) {
    self.status = status
    self.headers = headers
    diagnostics = [Diagnostic(.error, message, remedy: remedy)]
  }

  init(_ error: any Error) {
    if let problem = error as? Problem {
      self = problem
      return
    }
    let error = RiffleError(error)
    diagnostics = error.diagnostics
    switch error.kind {
    case .input: status = error.isNotFound ? .notFound : .unprocessableContent
    case .system: status = .internalServerError
    case .interrupted: (status, headers) = (.serviceUnavailable, ["Retry-After": "5"])
    }
  }

  /// The server has no room for the request now.
  static func busy(_ message: String, status: Status = .tooManyRequests) -> Problem {
    Problem(status, message, remedy: "try again in a moment", headers: ["Retry-After": "1"])
  }

  static let abandoned = Problem(.clientClosedRequest, "the client left before its answer was ready")

  var response: Response {
    let first = diagnostics.first { $0.severity == .error } ?? diagnostics.first
    let json = JSON.object(omittingNil: [
      "type": "about:blank", "title": status.phrase, "status": status.rawValue,
      "detail": first.map { JSON.message($0.message) },
      "remedy": first?.remedy.map(JSON.message), "file": first?.location?.file, "line": first?.location?.line,
      "column": first?.location?.column, "errors": diagnostics,
    ])
    var response = Response(status, type: "application/problem+json", json: json)
    response.headers.merge(headers) { $1 }
    response.remark = first?.message.quoted
    return response
  }
}
