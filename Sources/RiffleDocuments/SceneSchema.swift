import RiffleCore
import RiffleSyntax

/// The JSON Schema of scene files, made from the tables that read them.
package enum SceneSchema {
  package static var json: JSON {
    let definitions = SchemaDefinitions()
    let head = JSON.object([
      "$schema": "http://json-schema.org/draft-07/schema#", "title": "Riffle scene",
      "description": "A canvas, a card, its rows and a timeline. Lengths are points, times seconds, angles degrees.",
    ])
    let keys = SceneKeys.all.schema(definitions)
    let ignored = JSON.object(["^(x-|\\$schema$)": true])
    return head.adding(keys).adding(
      .object(["anyOf": sizeSources, "patternProperties": ignored, "definitions": definitions.json]))
  }

  /// The ways that a scene can say how large its picture is.
  private static var sizeSources: [JSON] {
    let card = JSON.object(["description": "A card with a size needs no canvas.", "required": ["width", "height"]])
    return [
      .object(["required": ["canvas"]]), .object(["required": ["card"], "properties": JSON.object(["card": card])]),
    ]
  }
}
