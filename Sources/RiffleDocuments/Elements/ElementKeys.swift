import RiffleCore
import RiffleSyntax
import RiffleSystem
import RiffleViews

extension Key<ViewDraft> {
  static let element = Key(
    "element", "A React element as JSON, as Satori takes it. The view's own keys beat its style.", ElementKeys.reader
  ) { draft, view in
    (draft.view.content, draft.view.style, draft.view.id) = (view.content, view.style, view.id)
  }

  static let svg = Key("svg", "An <svg> element to draw. currentColor is the view's colour.", ElementKeys.svg.reader) {
    $0.image = $1
  }
}

/// The values that give a view in the web's own forms.
enum ElementKeys {
  static let reader = Reader<View>(
    schema: { $0.reference(to: "element") { _ in schema(others: []) } },
    read: { .constant(try ElementReader.view(of: $0, by: $1)) })

  fileprivate static let svg = Scalar<Image>(
    expected: "SVG markup", use: .xml, mayHoldHash: true, schema: { _ in Schema.type("string") },
    parse: { try Image(svg: $0) })

  /// `others` are the keys that it may have besides an element's.
  static func schema(others: [String]) -> JSON {
    let props = JSON.object(["type": ["object", "null"]])
    let idle = (Element.idleKeys + others).joined(separator: "|").replacing("$", with: "\\$")
    let keys = [
      ("type", Schema.described("The tag, such as div, img or svg.", Schema.type("string"))),
      ("props", Schema.described("Its style, tw, children and attributes.", props)),
    ]
    return Schema.object(keys, required: ["type"]).adding(
      .object(["patternProperties": JSON.members([("^(\(idle))$", .bool(true))])]))
  }
}

extension Node.Member {
  /// Whether it is a view's `element`, whose strings hold no placeholders.
  var isElement: Bool { key == "element" && value["props"] != nil }
}

extension SceneDocument {
  /// The view that the JSON of an element stands for.
  package static func view(ofElement json: String, limits: Limits) throws -> View {
    let path = "element.json"
    let file = try SceneFile(path: path, files: MemoryFiles([path: Array(json.utf8)]), limits: limits)
    let bindings = Bindings(root: Node(.null, at: file.root.location), input: SceneInput(path: path))
    let compiler = Compiler(path: path, bindings: bindings, limits: limits)
    for diagnostic in file.diagnostics { compiler.report(diagnostic) }
    let view = compiler.attempt(at: file.root.location) { try ElementReader.view(of: file.root, by: compiler) }
    try compiler.finish()
    return view ?? View()
  }
}
