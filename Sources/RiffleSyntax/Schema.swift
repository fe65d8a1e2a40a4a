import RiffleCore

/// Describes in JSON Schema what a reader takes.
package typealias SchemaMaker = @Sendable (SchemaDefinitions) -> JSON

/// The parts of a schema that are written once and referred to by name.
package final class SchemaDefinitions {
  private var parts: [String: JSON] = [:]

  package init() {}

  package var json: JSON { .members(parts.sorted { $0.key < $1.key }.map { ($0.key, $0.value) }) }

  package var placeholder: JSON { reference(to: "placeholder") { _ in Schema.pattern("\\{\\{.+\\}\\}") } }

  package func reference(to name: String, _ make: SchemaMaker) -> JSON {
    if parts[name] == nil {
      // Claimed first, as the part may refer to itself.
      parts[name] = .null
      parts[name] = make(self)
    }
    return .object(["$ref": "#/definitions/\(name)"])
  }
}

/// The pieces of JSON Schema (draft 7, which editors know best) that scenes need.
package enum Schema {
  package static let anyScalar = JSON.object(["type": ["string", "number", "boolean"]])

  package static func type(_ name: String) -> JSON { .object(["type": name]) }
  package static func words(_ words: [String]) -> JSON { .object(["enum": words]) }
  package static func pattern(_ pattern: String) -> JSON { .object(["type": "string", "pattern": pattern]) }

  package static func anyOf(_ forms: [JSON]) -> JSON {
    var seen: Set<String> = []
    let flat = forms.flatMap { form -> [JSON] in
      guard form.pairs.count == 1, form.pairs[0].key == "anyOf", case .array(let inner) = form.pairs[0].value else {
        return [form]
      }
      return inner
    }.filter { seen.insert($0.compact).inserted }
    return flat.count == 1 ? flat[0] : .object(["anyOf": flat])
  }

  package static func number(_ range: ClosedRange<Double>, excludesLeast: Bool, isWhole: Bool, units: [String]) -> JSON
  {
    let digits = (range.lowerBound < 0 ? "[-+]?" : "\\+?") + "([0-9]+\\.?[0-9]*|\\.[0-9]+)([eE][-+]?[0-9]+)?"
    let units =
      units + (units.contains("px") ? ["r?em", "[dsl]?v[wh]", "vmin", "vmax", "pt", "pc", "mm", "cm", "in"] : [])
    let unit = units.isEmpty ? "" : " ?(\(units.joined(separator: "|")))?"
    return .object([
      "type": [isWhole ? "integer" : "number", "string"],
      excludesLeast ? "exclusiveMinimum" : "minimum": range.lowerBound,
      "maximum": range.upperBound, "pattern": "^(\(digits)\(unit)|(calc|min|max|clamp)\\(.+\\))$",
    ])
  }

  package static func list(of item: JSON, count: ClosedRange<Int> = 0...Int.max) -> JSON {
    .object(omittingNil: [
      "type": "array", "items": item, "minItems": count.lowerBound > 0 ? count.lowerBound : nil,
      "maxItems": count.upperBound < Int.max ? count.upperBound : nil,
    ])
  }

  package static func object(_ properties: [(key: String, value: JSON)], required: [String] = []) -> JSON {
    .object(omittingNil: [
      "type": "object", "properties": JSON.members(properties), "required": required.isEmpty ? nil : required,
      "additionalProperties": false,
    ])
  }

  package static func described(_ summary: String, _ schema: JSON) -> JSON {
    // Draft 7 ignores whatever stands beside a reference.
    let body = schema.pairs.first?.key == "$ref" ? .object(["allOf": [schema]]) : schema
    return JSON.object(["description": summary]).adding(body)
  }
}

extension JSON {
  fileprivate var pairs: [(key: String, value: JSON)] { if case .members(let pairs) = self { pairs } else { [] } }

  /// An object with the members of this one and of `other`.
  package func adding(_ other: JSON) -> JSON { .members(pairs + other.pairs) }
}
