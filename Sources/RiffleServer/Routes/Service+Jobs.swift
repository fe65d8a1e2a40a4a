import Riffle
import RiffleQueue

extension Service {
  func addJob(_ call: Route.Call) throws -> Response {
    let queue = try openQueue()
    var query = try Query(call.parameters)
    var jobOptions = JobOptions(
      priority: try query.integer("priority", in: JobOptions.priorities) ?? 0, key: query.string("key"))
    jobOptions.maxAttempts = try query.integer("attempts", in: JobOptions.attemptCounts) ?? jobOptions.maxAttempts
    jobOptions.allowsBadRows = try query.flag("keep-going")
    let beside = query.string("beside")
    let scene: TemplateLibrary.Scene
    if let name = query.string("template") {
      guard call.request.body.isEmpty, beside == nil else {
        throw Problem(.badRequest, "the request has both a template and a scene of its own", remedy: "leave one out")
      }
      scene = try library.template(named: name)
    } else {
      scene = try library.posted(call.request.body, beside: beside)
    }
    let request = try query.request(scene: scene.path, limits: renderer.limits)
    let draft = JobDraft(request, files: scene.files, options: jobOptions, home: options.results)
    let (receipt, diagnostics) = try pool.run { try queue.add(draft, cancellation: $0.cancellation) }
    guard let job = try queue.job(receipt.id) else { throw Self.noSuchJob(String(receipt.id)) }
    var response = Response(receipt.isNew ? .accepted : .ok, json: job.json.appending(["diagnostics": diagnostics]))
    response.headers["Location"] = "/v1/jobs/\(job.id)"
    return response
  }

  func listJobs(_ call: Route.Call) throws -> Response {
    var query = try Query(call.parameters)
    let state: JobState? = try query.choice("state")
    let before = try query.integer("before", in: 1...1_000_000_000_000)
    let limit = try query.integer("limit", in: 1...1000) ?? 100
    try query.finish()
    let jobs = try openQueue().list(state: state, before: before, limit: limit + 1)
    return Response(
      json: .object(["jobs": Array(jobs.prefix(limit)), "next": jobs.count > limit ? jobs[limit - 1].id : nil]))
  }

  func showJob(_ call: Route.Call) throws -> Response { Response(json: try details(for: call).json) }

  func cancelJob(_ call: Route.Call) throws -> Response {
    let job = try openQueue().cancel(details(for: call).job.id)
    guard job.state == .cancelled else {
      throw Problem(.conflict, "job \(job.id) has already ended: its state is \(job.state.rawValue)")
    }
    return Response(json: job.json)
  }

  func sendJobFile(_ call: Route.Call) throws -> Response {
    let (details, name) = (try details(for: call), call.arguments[1])
    guard let file = details.files.first(where: { $0.name == name }) else {
      let later = details.job.state.hasEnded ? "" : ", and it is still \(details.job.state.rawValue)"
      throw Problem(
        .notFound, "job \(details.job.id) has no file \(name.quoted)",
        remedy: "/v1/jobs/\(details.job.id) lists its files\(later)")
    }
    let room = try options.memory.roomForAnswer(of: file.bytes)
    let bytes: [UInt8]
    do {
      bytes = try openQueue().read(file, of: details.job)
    } catch let error as RiffleError where error.kind == .input {
      throw Problem(
        .notFound, "the file \(name.quoted) has been removed or replaced since job \(details.job.id) wrote it")
    }
    var response = Response(type: ResultFile.mediaType(of: name), body: bytes)
    response.room = room
    return response.validated(by: "\"\(file.sha256)\"", caching: "private, no-cache", for: call.request)
  }

  private func details(for call: Route.Call) throws -> JobDetails {
    try Query(call.parameters).finish()
    let queue = try openQueue()
    guard let details = try Int(call.arguments[0]).flatMap(queue.details) else {
      throw Self.noSuchJob(call.arguments[0])
    }
    return details
  }

  private func openQueue() throws -> JobQueue {
    if let queue { return queue }
    throw Problem(.notFound, "this server has no queue", remedy: "start it without --no-queue")
  }

  private static func noSuchJob(_ id: String) -> Problem {
    Problem(.notFound, "there is no job \(id.quoted)", remedy: "/v1/jobs lists them")
  }
}
