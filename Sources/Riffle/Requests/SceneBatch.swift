import RiffleDocuments

/// The scenes that a request asks for: its document, read and checked, and the rows of it that are chosen.
package struct SceneBatch: Sendable {
  package let request: RenderRequest
  package let document: SceneDocument
  let renderer: Renderer
  var files: any FileSource
  /// A column may name the fonts, so there can be several lists.
  private let fonts = LoadedFonts(budget: 16)

  /// `document` is the request's input, if that has been read already.
  package init(_ request: RenderRequest, document: SceneDocument? = nil, files: any FileSource, renderer: Renderer)
    throws
  {
    try RenderRequest.check(scale: request.scale)
    (self.request, self.files, self.renderer) = (request, files, renderer)
    self.document = try document ?? SceneDocument(request.input, files: files, limits: request.limits)
  }

  /// The chosen rows, after `copies`. A stack or a grid makes one.
  func rowCount() throws -> Int { request.row == nil ? try document.entryCount() : 1 }

  /// Starts a pass over the outputs: one for each chosen row, or for each of its faces.
  package func entries() throws -> () throws -> SceneEntry? { request.print.outputs(of: try rows()) }

  /// Starts a pass over the chosen rows. Each call of the result gives the next one.
  func rows() throws -> () throws -> SceneEntry? { try document.pass(row: request.row) }

  /// Makes an entry's scene ready to be drawn, by default at the request's scale.
  package func prepare(_ entry: SceneEntry, scale: Double? = nil, cancellation: Cancellation) throws -> PreparedScene {
    var scene = try entry.scene()
    scene.ellipsis = request.refusesEllipsis ? .refuse : .note
    return try renderer.prepare(
      scene, scale: scale ?? request.scale, files: files, limits: request.limits, fonts: fonts,
      cancellation: cancellation)
  }
}
