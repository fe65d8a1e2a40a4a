import RiffleCore
import RiffleSystem

/// Adds to a scene what the files that it includes define. The scene's own definitions win, and then the later file's.
struct Includes {
  private static let mappings = ["vars", "let", "symbols", "components"]
  private static let mostFiles = 100

  private let files: any FileSource
  private let limits: Limits
  /// The paths of the files being read, outermost first.
  private var chain: [String] = []
  /// Each file once, before any that includes it.
  private var parts: [SceneFile] = []
  private var seen: Set<String> = []

  static func expand(_ scene: SceneFile, at path: String, files: any FileSource, limits: Limits) throws -> SceneFile {
    guard scene.root["include"] != nil, var members = scene.root.members else { return scene }
    var includes = Includes(files: files, limits: limits)
    try includes.add(scene, at: path)
    let roots = includes.parts.map(\.root)
    for key in mappings + ["fonts"] {
      let nodes = roots.compactMap { $0[key] }
      guard let last = nodes.last else { continue }
      let merged =
        key == "fonts"
        ? Node(.list(nodes.reversed().flatMap { $0.items ?? [$0] }), at: last.location)
        : nodes.first { $0.members == nil } ?? merging(nodes, ignoringCase: key == "vars" || key == "let")
      members.removeAll { $0.key == key }
      members.append(Node.Member(key: key, location: last.location, value: merged))
    }
    var whole = scene
    whole.root = Node(.mapping(members), at: scene.root.location)
    (whole.diagnostics, whole.sources) = (includes.parts.flatMap(\.diagnostics), includes.parts.flatMap(\.sources))
    return whole
  }

  /// A name keeps the place of its first definition, since a `let` sees only those above it.
  private static func merging(_ nodes: [Node], ignoringCase: Bool) -> Node {
    var (members, positions) = ([Node.Member](), [String: Int]())
    for member in nodes.flatMap({ $0.members ?? [] }) {
      let key = ignoringCase ? ColumnNames.key(for: member.key) : member.key
      if let position = positions[key] {
        members[position] = member
      } else {
        positions[key] = members.count
        members.append(member)
      }
    }
    return Node(.mapping(members), at: nodes[nodes.count - 1].location)
  }

  private mutating func add(_ file: SceneFile, at path: String) throws {
    chain.append(Path.tidied(path))
    defer { chain.removeLast() }
    for node in file.root["include"].map({ $0.items ?? [$0] }) ?? [] {
      do {
        try include(node, from: path)
      } catch {
        throw RiffleError(error).placed(at: node.location)
      }
    }
    parts.append(file)
    try limits.check(
      .sceneBytes, parts.flatMap(\.sources).reduce(0) { $0 + $1.count }, of: "the scene, with its includes,")
  }

  private mutating func include(_ node: Node, from includer: String) throws {
    guard let name = node.text, !name.isEmpty, !name.contains("{{"), !Path.isRemote(name) else {
      throw RiffleError.input(
        "include needs the path of a file, not \(node.shown)", remedy: "write it as [parts.yaml], with no placeholder")
    }
    let path = Path.join(Path.parent(of: includer), name)
    guard !chain.contains(Path.tidied(path)) else {
      throw RiffleError.input("\(path.quoted) includes itself", remedy: "move what the files share into another one")
    }
    guard seen.insert(Path.tidied(path)).inserted else { return }
    guard seen.count <= Self.mostFiles else {
      throw RiffleError.input("the scene includes over \(Self.mostFiles) files", remedy: "join some of them")
    }
    let file = try SceneFile(alone: path, files: files, limits: limits)
    let known = Self.mappings + ["fonts", "include", "version"]
    let remedy = "it may have only \(known.dropLast().joined(separator: ", "))"
    guard let members = file.root.members else {
      throw RiffleError.input(
        "an included file is a mapping, not \(file.root.shown)", remedy: remedy, at: file.root.location)
    }
    if let other = members.first(where: { !known.contains($0.key) && !SceneKeys.isIgnored($0.key) }) {
      throw RiffleError.input("an included file cannot have \(other.key.quoted)", remedy: remedy, at: other.location)
    }
    try add(file, at: path)
  }
}
