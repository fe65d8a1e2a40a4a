import RiffleCore
import RiffleDocuments
import RiffleSystem
import RiffleTemplates

/// Finds the scenes that requests name or bring, and the files that those may read.
struct TemplateLibrary: Sendable {
  struct Scene {
    var path: String
    var files: any FileSource
    /// Differs between any two posted scenes. Nil for a template.
    var identity: String?
  }

  /// A posted scene, laid over the files that are beside it.
  private struct PostedFiles: FileSource {
    let scenePath: String
    let bytes: [UInt8]
    let base: any FileSource

    var remote: (any RemoteFiles)? { base.remote }

    func open(_ path: String) throws -> any ByteStream { path == scenePath ? MemoryStream(bytes) : try base.open(path) }
    func files(under path: String) throws -> [String]? { try base.files(under: path) }
    func version(of path: String) -> String? { path == scenePath ? nil : base.version(of: path) }
  }

  private static let extensions = ["yaml", "yml", "json"]
  private static let builtInPrefix = "builtin:"
  /// What errors call a posted scene.
  private static let postedName = "<request>"

  /// The templates folder and the allowed hosts.
  let files: any FileSource
  private let fenced: FencedFiles
  private let remote: RemoteImages?
  private let limits: Limits

  init(folder: String?, remote: RemoteImages?, limits: Limits) {
    self.remote = remote
    self.limits = limits
    fenced = FencedFiles(folder: folder)
    files = remote?.over(fenced) ?? fenced
  }

  /// The scene of a template in the folder: `NAME.yaml`, or `NAME/scene.yaml` as `riffle init` makes it.
  func scenePath(of name: String) throws -> String {
    let candidates = [name, "\(name)/scene"].flatMap { stem in Self.extensions.map { "\(stem).\($0)" } }
    if let path = candidates.first(where: { fenced.version(of: $0) != nil }) { return path }
    throw Problem(
      .notFound, "there is no template \(name.quoted)",
      remedy: fenced.folder == nil ? "start the server with --templates DIR" : "/v1/templates lists them")
  }

  /// A scene from a request's body. Its paths start from the folder of the template `beside`, or else from the top.
  func posted(_ bytes: [UInt8], beside name: String?) throws -> Scene {
    guard !bytes.isEmpty else {
      throw Problem(
        .badRequest, "the request has no scene", remedy: "send YAML or JSON, as `curl --data-binary @card.yaml` does")
    }
    let neighbour = try name.map(template) ?? Scene(path: "", files: files)
    let path = Path.join(Path.parent(of: neighbour.path), Self.postedName)
    return Scene(
      path: path, files: PostedFiles(scenePath: path, bytes: bytes, base: neighbour.files),
      identity: Digest.sha256(bytes) + (name ?? ""))
  }

  func source(of name: String) throws -> [UInt8] {
    let scene = try template(named: name)
    return try scene.files.contents(of: scene.path, within: .sceneBytes, of: limits)
  }

  /// The folder's templates, and then the built-in ones.
  func list() throws -> [JSON] {
    let paths = try fenced.files(under: ".")?.filter { Self.extensions.contains(Path.fileExtension(of: $0)) } ?? []
    let names = paths.filter(looksLikeScene).map { path in
      let (folder, stem) = (Path.parent(of: path), Path.stem(of: path))
      return stem == "scene" && folder != "." && (try? scenePath(of: folder)) == path ? folder : Path.join(folder, stem)
    }
    let builtIn = Template.all.map {
      JSON.object(["name": Self.builtInPrefix + $0.name, "builtIn": true, "summary": $0.summary])
    }
    return Set(names.map(ExactString.init)).sorted().map { .object(["name": $0.text, "builtIn": false]) } + builtIn
  }

  /// One of the folder's templates, or a built-in one, which reads only its own files and the allowed hosts.
  func template(named name: String) throws -> Scene {
    guard let template = Template.all.first(where: { Self.builtInPrefix + $0.name == name }) else {
      return Scene(path: try scenePath(of: name), files: files)
    }
    let own = MemoryFiles(Dictionary(template.files.map { ($0.name, $0.bytes) }) { $1 })
    return Scene(path: Template.sceneFile, files: remote?.over(own) ?? own)
  }

  /// A snapshot's baseline describes a scene, but is not one.
  private func looksLikeScene(_ path: String) -> Bool {
    Path.fileExtension(of: Path.parent(of: path)) != "snapshot"
      && SceneDocument.looksLikeScene((try? fenced.open(path).read(upTo: 64 << 10)) ?? [])
  }
}
