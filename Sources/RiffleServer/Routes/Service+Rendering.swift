import Riffle
import RiffleCodecs
import RiffleDocuments

extension Service {
  /// What someone with no token and no signature may ask of a public template.
  private static let anonymousBounds = (scale: 4.0, fps: 60.0, motionBlur: 4)

  func render(_ call: Route.Call) throws -> Response {
    var query = try Query(call.parameters)
    let isArchive = try query.flag("zip")
    let scene = try library.posted(call.request.body, beside: query.string("beside"))
    var request = try query.request(scene: scene.path, limits: renderer.limits)
    request.format = request.format ?? .png
    let key = CacheKey(request: request, sceneIdentity: scene.identity, isArchive: isArchive)
    return try respond(with: key, from: scene.files, caching: "no-store", to: call.request)
  }

  func renderTemplate(_ call: Route.Call) throws -> Response {
    let suffix = Path.fileExtension(of: call.arguments[0])
    guard let format = OutputFormat(fileExtension: suffix) else {
      throw Problem(
        .notFound, "\(call.arguments[0].quoted) names no format",
        remedy: "end it in one of \(OutputFormat.extensionList)")
    }
    let path = try library.scenePath(of: String(call.arguments[0].dropLast(suffix.count + 1)))
    var query = try Query(call.parameters) { [library, renderer] name in
      try SceneDocument.placeholders(in: path, files: library.files, limits: renderer.limits).contains(name)
    }
    if options.signingKey != nil { _ = (query.string(URLSigner.signatureName), query.string(URLSigner.expiryName)) }
    // The extension is the format.
    var request = try query.request(
      scene: path, limits: renderer.limits, options: RenderOption.all.filter { $0.name != "format" })
    request.format = format
    if !format.holdsEveryRow, request.print.pages == nil { request.input.rows = request.input.rows ?? .first }
    // An expression can read any column, and its errors show the cell.
    if access.isAnonymous(call.request), request.input.condition != nil {
      throw Problem(.forbidden, "`where` needs the token or a signature", remedy: "choose with row=COLUMN=VALUE")
    }
    if access.isAnonymous(call.request), case let most = Self.anonymousBounds,
      request.scale > most.scale || request.fps ?? 0 > most.fps || request.encoding.motionBlur ?? 0 > most.motionBlur
    {
      throw Problem(
        .forbidden,
        "with no token, the scale is at most \(most.scale.plain), the frame rate \(most.fps.plain) "
          + "and the motion blur \(most.motionBlur)",
        remedy: "ask for less, or send the token")
    }
    return try respond(
      with: CacheKey(request: request), from: library.files, caching: caching(for: call), to: call.request)
  }

  func inspect(_ call: Route.Call) throws -> Response {
    var query = try Query(call.parameters)
    let hasDetails = try query.flag("details")
    let scene = try library.posted(call.request.body, beside: query.string("beside"))
    let request = try query.request(
      scene: scene.path, limits: renderer.limits, options: RenderOption.all(in: .input, .moment))
    let isAbandoned = { call.request.isAbandoned }
    let json = try pool.run(isAbandoned: isAbandoned) { [renderer] turn -> JSON in
      let plan = try RenderPlan(request, files: scene.files, renderer: renderer)
      let (state, prepared, entry) = try plan.inspect(checkingEveryCard: true, cancellation: turn.cancellation)
      var rows = 1
      let entries = try plan.document.entries()
      while let next = try entries.next() { rows = next.row ?? 1 }
      let json = state.tree.appending([
        "width": prepared.width, "height": prepared.height, "rows": rows, "placeholders": plan.document.placeholders,
      ])
      guard hasDetails else { return json }
      let values = plan.document.values(for: entry).map { (key: $0.name, value: JSON.string($0.text)) }
      return json.appending([
        "outlines": try prepared.inspect(at: request.time ?? 0).outlines, "values": JSON.members(values),
      ])
    }
    return Response(json: json)
  }

  func listTemplates(_ call: Route.Call) throws -> Response {
    try Query(call.parameters).finish()
    return Response(json: .object(["templates": try library.list()]))
  }

  func showSource(_ call: Route.Call) throws -> Response {
    try Query(call.parameters).finish()
    return Response(type: "text/plain; charset=utf-8", body: try library.source(of: call.arguments[0]))
  }

  private func caching(for call: Route.Call) -> String {
    var seconds = options.maxAge
    if options.signingKey != nil, let left = URLSigner.secondsLeft(in: call.parameters) {
      seconds = left.clamped(to: 0...seconds)
    }
    // A shared cache must not hand others what only the token could get.
    return "\(access.bearsToken(call.request) ? "private" : "public"), max-age=\(seconds)"
  }

  private func respond(with key: CacheKey, from files: any FileSource, caching: String, to request: Request) throws
    -> Response
  {
    let (rendered, source) = try cache.result(for: key, from: files, request: request) { files, isAbandoned in
      try pool.run(isAbandoned: isAbandoned) { [renderer] in
        try RenderedResponse(key, files: files, renderer: renderer, turn: $0)
      }
    }
    metrics.update { $0.count(result: source) }
    var response = Response(type: rendered.mediaType, body: rendered.bytes)
    (response.headers["Riffle-Cache"], response.remark) = (source.rawValue, source.rawValue)
    if let warning = rendered.firstWarning {
      response.headers["Riffle-Warnings"] = String(rendered.warningCount)
      response.remark = "\(source.rawValue) warning: \(warning.message.quoted)"
    }
    return response.validated(by: rendered.entityTag, caching: caching, for: request)
  }
}
