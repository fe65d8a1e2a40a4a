import RiffleCore
import RiffleSyntax

/// A scene that is only an element, as a route that used Satori sends it.
enum ElementScene {
  /// What may stand beside the element.
  private static let ownKeys = ["width", "height", "fonts"]

  static func isElement(_ root: Node) -> Bool {
    root["canvas"] == nil && root["card"] == nil && (root["props"] ?? root["type"] ?? root["element"]) != nil
  }

  /// The scene that `root` stands for, which is `root` itself unless it is an element.
  static func expanding(_ root: Node, for input: SceneInput) -> Node {
    guard isElement(root), let members = root.members?.filter({ !SceneKeys.isIgnored($0.key) }) else { return root }
    let place = root.location
    func scalar(_ text: String) -> Node { Node(.scalar(text), at: place) }
    func mapping(_ pairs: KeyValuePairs<String, Node>) -> Node {
      Node(.mapping(pairs.map { Node.Member(key: $0.key, location: place, value: $0.value) }), at: place)
    }
    func side(_ name: String, _ option: Int?, otherwise: String) -> Node {
      option.map { scalar(String($0)) } ?? root[name] ?? scalar(otherwise)
    }
    let rest = Node(.mapping(members.filter { !ownKeys.contains($0.key) }), at: place)
    // Satori puts the element at the top left of a row, and does not stretch it.
    let content = mapping([
      "flexDirection": scalar("row"), "alignItems": scalar("flex-start"),
      "children": Node(.list([root["element"] == nil ? mapping(["element": rest]) : rest]), at: place),
    ])
    let canvas = mapping([
      "width": side("width", input.width, otherwise: "1200"), "height": side("height", input.height, otherwise: "630"),
    ])
    let scene = mapping(["canvas": canvas, "card": mapping(["content": content])])
    return Node(.mapping((scene.members ?? []) + members.filter { $0.key == "fonts" }), at: place)
  }

  /// The names that only such a scene has at its top.
  static let keyPattern = "^(type|props|element|width|height|key|ref|_owner|_store|\\$\\$typeof)$"

  /// The part of a schema that refuses those names.
  static var withoutItsKeys: JSON { .object(["propertyNames": JSON.object(["not": Schema.pattern(keyPattern)])]) }

  /// The schemas of an element alone, and of one under `element`.
  static func forms(_ definitions: SchemaDefinitions) -> [JSON] {
    let element = Schema.described("The element that is the scene.", ElementKeys.reader.schema(definitions))
    return [
      ElementKeys.schema(others: ownKeys + ["$schema"]),
      .object(["required": ["element"], "properties": JSON.object(["element": element])]),
    ]
  }
}

extension Compiler {
  /// `root` is the file's own.
  func warnOfIdleSize(in root: Node, input: SceneInput) {
    for (name, value) in [("width", input.width), ("height", input.height)]
    where value != nil && !ElementScene.isElement(root) {
      warn(
        "\(option: name) does nothing, as the scene is not a bare element",
        remedy: "remove it, and size the scene with `canvas` or \(option: "scale")",
        at: FileLocation(file: root.location.file))
    }
  }
}
