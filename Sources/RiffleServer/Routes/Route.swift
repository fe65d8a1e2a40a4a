import RiffleCore
import RiffleSystem

/// A method and a path, who may use them, and what answers.
struct Route: Sendable {
  /// A request that has found its route.
  struct Call {
    var request: Request
    /// The parts of the path that the pattern leaves open.
    var arguments: [String]
    var parameters: [Target.Parameter]
  }

  typealias Handler = @Sendable (Service, Call) throws -> Response

  var method: String
  /// `*` stands for one part of a path, and `**` for all the rest.
  var pattern: String
  /// Its label in the metrics.
  var name: String
  var audience: Audience
  var handler: Handler

  init(
    _ method: String, _ pattern: String, _ name: String, for audience: Audience = .tokenHolders,
    handler: @escaping Handler
  ) {
    self.method = method
    self.pattern = pattern
    self.name = name
    self.audience = audience
    self.handler = handler
  }

  static let all = [
    Route("GET", "/v1/templates/**", "template", for: .templateUsers) { try $0.renderTemplate($1) },
    Route("POST", "/v1/render", "render") { try $0.render($1) },
    Route("POST", "/v1/inspect", "inspect") { try $0.inspect($1) },
    Route("GET", "/v1/templates", "templates") { try $0.listTemplates($1) },
    Route("GET", "/v1/sources/**", "source") { try $0.showSource($1) },
    Route("POST", "/v1/jobs", "add_job") { try $0.addJob($1) },
    Route("GET", "/v1/jobs", "jobs") { try $0.listJobs($1) },
    Route("GET", "/v1/jobs/*", "job") { try $0.showJob($1) },
    Route("DELETE", "/v1/jobs/*", "cancel_job") { try $0.cancelJob($1) },
    Route("GET", "/v1/jobs/*/files/**", "job_file") { try $0.sendJobFile($1) },
    Route("GET", "/healthz", "health", for: .anyone) { service, _ in service.health },
    Route("GET", "/metrics", "metrics") { service, _ in service.metricsPage },
    Route("GET", "/openapi.json", "page", for: .anyone) { try $0.builtInFile("openapi.json", for: $1) },
    Route("GET", "/playground/*", "page", for: .anyone) { try $0.builtInFile($1.arguments[0], for: $1) },
    Route("GET", "/", "page", for: .anyone) { try $0.builtInFile("index.html", for: $1) },
  ]

  /// Throws a 404 or a 405 if there is none.
  static func find(for request: Request) throws -> (route: Route, arguments: [String]) {
    let segments = try Target(request.rawPath).segments
    let matches = all.compactMap { route in route.arguments(in: segments).map { (route: route, arguments: $0) } }
    if let match = matches.first(where: { $0.route.methods.contains(request.method) }) { return match }
    guard !matches.isEmpty else {
      throw Problem(.notFound, "nothing is at \(request.rawPath.quoted)", remedy: "/openapi.json lists the routes")
    }
    let allowed = matches.flatMap(\.route.methods).joined(separator: ", ")
    throw Problem(
      .methodNotAllowed, "\(request.rawPath.quoted) does not take \(request.method.quoted)",
      remedy: "use one of: \(allowed)", headers: ["Allow": allowed])
  }

  private var methods: [String] { method == "GET" ? ["GET", "HEAD"] : [method] }

  private func arguments(in segments: [String]) -> [String]? {
    var (found, rest) = ([String](), segments[...])
    for part in Path.components(of: pattern) {
      if part == "**" { return rest.isEmpty ? nil : found + [rest.joined(separator: "/")] }
      guard let segment = rest.popFirst(), part == "*" || part == segment else { return nil }
      if part == "*" { found.append(segment) }
    }
    return rest.isEmpty ? found : nil
  }
}
