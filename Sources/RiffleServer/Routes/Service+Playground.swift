internal import CPlayground
import RiffleCore
import RiffleDocuments
import RiffleSystem

extension Service {
  private static let mediaTypes = [
    "html": "text/html; charset=utf-8", "css": "text/css; charset=utf-8", "js": "text/javascript; charset=utf-8",
    "svg": "image/svg+xml", "json": "application/json",
  ]

  private static let schema = SceneSchema.json.compact

  func builtInFile(_ name: String, for call: Route.Call) throws -> Response {
    let text = name == "schema.json" ? Self.schema : riffle_playground_file(name).map { String(cString: $0) }
    guard let type = Self.mediaTypes[Path.fileExtension(of: name)], let text else {
      throw Problem(.notFound, "the playground has no file \(name.quoted)")
    }
    var response = Response(type: type, body: Array(text.utf8))
    response.headers["Content-Security-Policy"] =
      "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    return response.validated(by: response.body.entityTag, caching: "no-cache", for: call.request)
  }
}
