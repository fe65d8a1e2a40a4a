import Riffle
import RiffleQueue

/// What the routes share, and the way from a request to its route.
final class Service: Responder {
  let options: ServerOptions
  let access: AccessControl
  let renderer: Renderer
  let queue: JobQueue?
  let library: TemplateLibrary
  let pool: RenderPool
  let cache: ResultCache
  let metrics = Monitor(Metrics())

  init(_ options: ServerOptions, access: AccessControl, renderer: Renderer, queue: JobQueue?) throws {
    self.options = options
    self.access = access
    self.renderer = renderer
    self.queue = queue
    library = TemplateLibrary(folder: options.templates, remote: options.remoteImages, limits: renderer.limits)
    cache = ResultCache(budget: options.cacheBytes)
    options.memory.add(cache)
    pool = try RenderPool(
      threads: renderer.threads, capacity: options.backlog ?? 64 * renderer.threads, timeLimit: options.renderTime)
  }

  func admit(_ request: Request) throws {
    try access.checkOrigin(of: request)
    try access.check(request, isAmong: Route.find(for: request).route.audience)
  }

  func respond(to request: Request) throws -> Response {
    let (route, arguments) = try Route.find(for: request)
    let call = Route.Call(request: request, arguments: arguments, parameters: try Target(request.rawTarget).parameters)
    return try route.handler(self, call)
  }

  func record(_ response: Response, to request: Request) {
    let seconds = MonotonicClock.now - request.arrival
    let route = (try? Route.find(for: request))?.route.name ?? "none"
    metrics.update { $0.count(route: route, status: response.status, seconds: seconds) }
    guard let log = options.log else { return }
    // The query stays out of the log: it holds signatures and people's names.
    let asked = [request.method, request.rawPath].map { $0.utf8.prefix(300).percentEncoded(keeping: .asciiPunctuation) }
    let sent = response.sendsBody(to: request) ? response.body.count : 0
    let outcome = ["\(response.status.rawValue)", "\(sent)B", "\(((seconds * 1e4).rounded() / 10).plain)ms"]
    let words = [Timestamp.now.toTheSecond, request.client] + asked + outcome + [response.remark].compactMap { $0 }
    log(words.joined(separator: " "), response.status.rawValue >= 500)
  }
}
