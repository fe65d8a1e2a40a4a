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
    let ignored = JSON.members([("^(x-|\\$schema$)", .bool(true)), (ElementScene.keyPattern, .bool(true))])
    let forms = sizeSources.map { $0.adding(ElementScene.withoutItsKeys) } + ElementScene.forms(definitions)
    return head.adding(keys).adding(
      .object(["anyOf": forms, "patternProperties": ignored, "definitions": definitions.json]))
  }

  /// The ways that a scene can say how large its picture is.
  private static var sizeSources: [JSON] {
    let card = JSON.object(["description": "A card with a size needs no canvas.", "required": ["width", "height"]])
    return [
      .object(["required": ["canvas"]]), .object(["required": ["card"], "properties": JSON.object(["card": card])]),
    ]
  }
}
