import Riffle
import RiffleDocuments
import Testing

/// Every numeric key of the schema, given every kind of awkward number, makes a picture or an error.
struct RobustnessSchemaTests {
  /// A place where the schema takes a number.
  struct Site {
    var path: String
    var range: ClosedRange<Double>
    /// YAML for the part of the scene that holds the place, with a number in it.
    var holding: (String) -> String

    func inside(_ step: String, _ wrap: @escaping (String) -> String) -> Site {
      Site(path: step + path, range: range) { wrap(holding($0)) }
    }
  }

  private static let picture = #""data:,<svg xmlns='http://www.w3.org/2000/svg'><circle r='99'/></svg>""#
  private let schema = SceneSchema.json
  private let renderer = Renderer(threads: 1)

  @Test func everyNumericKey() throws {
    var visited = Set<String>()
    let sites = sites(in: schema, named: "", visited: &visited)
    for path in [".canvas.width", ".canvas.children[0].shadow.blur", ".timeline[0].drag.path[0][2]", ".copies"] {
      #expect(sites.contains { $0.path == path }, "the walk misses \(path)")
    }
    for site in sites {
      // Unless an ordinary number is drawn, errors for the others would prove nothing.
      #expect(refusal(of: site.holding("1")) == nil, "\(site.path)")
      let (least, most) = (site.range.lowerBound, site.range.upperBound)
      for number in ["NaN", "Infinity", "-1e999", "1e308", "-9223372036854775808"] {
        #expect(refusal(of: site.holding(number))?.diagnostics.first?.location != nil, "\(site.path): \(number)")
      }
      for number in Set([0, -1, .leastNonzeroMagnitude, least, most]) {
        #expect(refusal(of: site.holding("\(number)"))?.kind ?? .input == .input, "\(site.path): \(number)")
      }
    }
  }

  private func refusal(of yaml: String) -> RiffleError? {
    var limits = Limits()
    (limits.canvasPixels, limits.rows) = (10_000, 10)
    do {
      let files = MemoryFiles(["s.yaml": Array(yaml.utf8)])
      let scene = try SceneDocument(SceneInput(path: "s.yaml"), files: files, limits: limits).entry(row: nil).scene()
      let prepared = try renderer.prepare(scene, scale: 1, limits: limits)
      for time in Set([0.3, 0.8].map { $0 * prepared.duration }) { _ = try prepared.picture(at: time) }
      return nil
    } catch {
      return RiffleError(error)
    }
  }

  /// A definition is walked once, where it is first met.
  private func sites(in node: JSON, named name: String, visited: inout Set<String>) -> [Site] {
    if case .string(let reference) = node["$ref"], let definition = schema["definitions"]?[Path.name(of: reference)] {
      return visited.insert(reference).inserted ? sites(in: definition, named: name, visited: &visited) : []
    }
    var found: [Site] = []
    if let least = (node["minimum"] ?? node["exclusiveMinimum"])?.number, let most = node["maximum"]?.number {
      found.append(Site(path: "", range: least...most) { $0 })
    }
    for case .array(let forms)? in [node["anyOf"], node["allOf"]] {
      for form in forms { found += sites(in: form, named: name, visited: &visited) }
    }
    if let item = node["items"] {
      let count = max(1, Int(node["minItems"]?.number ?? 1))
      for site in sites(in: item, named: name, visited: &visited) {
        found += (0..<count).map { place in
          site.inside("[\(place)]") { value in
            "[" + (0..<count).map { $0 == place ? value : "1" }.joined(separator: ", ") + "]"
          }
        }
      }
    }
    guard case .members(let properties) = node["properties"] else { return found }
    for (key, property) in properties {
      let others = companions(of: key, in: name, isView: properties.contains { $0.key == "text" })
        .filter { $0.key != key }.map { "\($0.key): \($0.value)" }
      found += sites(in: property, named: key, visited: &visited).map { site in
        site.inside(".\(key)") { "{" + (others + ["\(key): \($0)"]).joined(separator: ", ") + "}" }
      }
    }
    return found
  }

  /// What must stand beside a key for it to be valid and to have an effect.
  private func companions(of key: String, in parent: String, isView: Bool) -> [String: String] {
    switch parent {
    case "":
      var scene = ["canvas": "{width: 24, height: 24}", "card": "{background: tan}"]
      if key != "canvas" { (scene["arrange"], scene["copies"]) = (key == "grid" ? "grid" : "stack", "3") }
      if key == "grid" { scene["canvas"] = "{width: 72, height: 72}" }
      if key == "stack" || key == "card" { scene["timeline"] = "[{drag: {by: [2, 1]}}, {swipe: left}, undo, shift]" }
      return scene
    case "card": return ["content": "{text: a}", "overlays": "{left: {background: red}}"]
    case "qr": return ["text": "a"]
    case "fonts": return ["file": "/usr/share/fonts/opentype/inter/Inter-Regular.otf", "family": "Inter"]
    case "swipe": return ["direction": "left"]
    case "drag": return key == "path" ? [:] : ["by": "[9, 1]"]
    case "insert": return ["row": "{}"]
    case "append": return ["rows": "[{}]"]
    case "delete": return key == "positions" ? [:] : ["indices": "[0]"]
    case "animate": return ["to": "{x: 1}"]
    case "wait": return ["duration": "1"]
    case "together", "sequence": return ["steps": "[flip]"]
    case "repeat": return ["times": "2", "steps": "[flip]"]
    case _ where isView:
      var view = parent == "canvas" ? ["width": "24", "height": "24"] : [:]
      view["background"] = "tan"
      switch key {
      case "focus": view["image"] = Self.picture
      case "qr": break
      case "children", "gap", "rowGap", "columnGap": view["children"] = "[{text: a}, {text: b}]"
      default: view["text"] = "a b"
      }
      return view
    default: return [:]
    }
  }
}

extension JSON {
  fileprivate subscript(key: String) -> JSON? {
    if case .members(let members) = self { members.first { $0.key == key }?.value } else { nil }
  }

  fileprivate var number: Double? { if case .number(let number) = self { number } else { nil } }
}
