import RiffleCore
import RiffleDocuments
import TestSupport
import Testing

/// Python's `jsonschema` judges the schema, and must agree with the reader.
@Suite struct SchemaTests {
  private func python(_ script: String, scenes: [String]) throws -> [String] {
    let prelude = "import json, sys, jsonschema, yaml\nschema, scenes = json.load(sys.stdin)\n"
    let input = JSON.array([SceneSchema.json, scenes.json]).compact
    let outcome = try Subprocess.run(["/usr/bin/python3", "-c", prelude + script], input: Array(input.utf8))
    try #require(outcome.status == 0, "\(outcome.errors)")
    return outcome.output.split(separator: "\n").map(String.init)
  }

  @Test func agreesWithTheReader() throws {
    let views = [
      "{width: '{{w | 1}}', height: auto, padding: '1 2', border: 1, shadow: none}", "{text: 7, fontWeight: 650}",
      "{widht: 1}", "{width: wide}", "{width: -1}", "{opacity: 1.1}", "{fit: squash}", "{padding: [1, 2, 3, 4, 5]}",
      "{children: {}}", "{children: [{children: [{clip: 3}]}]}", "{text: a, maxLines: 1.5}", "{shadow: {z: 1}}",
      "{text: }",
    ]
    let others = [
      "x-a: 1\n$schema: s.json", "timeline: [{flip: }, {tap: 1}, {append: [{a: 1}]}]", "timeline: [swipe]",
      "timeline: [{}]",
      "timeline: [{flip: , undo: }]", "timeline: [{together: [{wait: soon}]}]", "arrange: pile", "version: 2",
      "data: []",
      "vars: [1]", "card: {footer: {opaque: 2}}", "card: {overlays: {top: {}}}", "extra: 1",
    ]
    let scenes =
      [everyKey, everyStyleKey, "card: {}", "canvas: {width: 1}"]
      + (views.map { "card: {content: \($0)}" } + others).map { Sample.canvas + $0 }
    let script = """
      jsonschema.Draft7Validator.check_schema(schema)
      for scene in scenes:
          print(jsonschema.Draft7Validator(schema).is_valid(yaml.safe_load(scene)))
      """
    let verdicts = try python(script, scenes: scenes).map { $0 == "True" }
    #expect(verdicts.count == scenes.count && verdicts.count { $0 } == 6)
    for (scene, isValid) in zip(scenes, verdicts) {
      #expect(Sample(whole: scene).errors.isEmpty == isValid, "\(scene)")
    }
  }

  @Test func everyKeyIsDescribedTestedAndDocumented() throws {
    let script = """
      import re
      def keys(part):
          if isinstance(part, dict):
              yield from part.get("properties", {}).items()
          for inner in part.values() if isinstance(part, dict) else part if isinstance(part, list) else []:
              yield from keys(inner)
      for name, key in keys(schema):
          isKnown = all(re.search(rf"\\b{name}\\b", text) for text in scenes)
          print("ok" if key.get("description") and isKnown else name)
      """
    // The table of keys is made from the schema, so it would vouch for any key.
    let manual = try Manual.pages.filter { $0 != "docs/keys.md" }.map(Manual.text).joined()
    let tested = everyKey + "\n  - together: {steps: [flip]}\n" + everyMotionStep
    try #require(Sample(whole: tested).errors.isEmpty && Sample(whole: everyStyleKey).errors.isEmpty)
    let others = everyPrintKey + everyTemplateKey + everyElementKey + everyStyleKey
    #expect(Set(try python(script, scenes: [tested + others, manual])) == ["ok"])
  }
}
