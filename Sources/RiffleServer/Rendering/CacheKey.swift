import Riffle

/// All that decides a response's bytes, besides the files that are read.
struct CacheKey: Sendable, Hashable {
  let request: RenderRequest
  /// Whether every file is wanted, in a zip archive.
  let isArchive: Bool
  /// Requests compare their text as `String` does, which would give one name's picture for another's.
  private let texts: [ExactString?]

  /// `sceneIdentity` tells one posted scene from another. It is nil for a template.
  init(request: RenderRequest, sceneIdentity: String? = nil, isArchive: Bool = false) {
    (self.request, self.isArchive) = (request, isArchive)
    let input = request.input
    let values: [String?] = input.overrides.sorted { $0.key < $1.key }.flatMap { [$0.key, $0.value] }
    let options = RenderOption.all.map { $0.text(request) }
    texts = ([sceneIdentity, input.path, input.dataPath] + values + options).map { $0.map(ExactString.init) }
  }

  /// Roughly, in memory.
  var byteCount: Int { request.input.overrides.reduce(1024) { $0 + $1.key.utf8.count + $1.value.utf8.count + 128 } }
}
