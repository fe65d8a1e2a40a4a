import RiffleCore
import Testing

/// Documents that are within the limit on bytes, and still too much to read.
@Suite struct BulkTests {
  @Test(arguments: ["s.json", "s.yaml"], ["{{a}}", "<b>", "red,"]) func piecesCountAsValues(path: String, piece: String)
  {
    func sample(_ count: Int) -> Sample {
      let text = String(repeating: piece, count: count)
      var sample = Sample(whole: "{ \"x-\": \"\(text)\", \"canvas\": {\"width\": 1, \"height\": 1}}", path: path)
      sample.limits.sceneBytes = 1_000_000
      if path == "s.yaml" { sample.files[path]?.insert(contentsOf: "---\n".utf8, at: 0) }
      return sample
    }
    #expect(sample(1000).errors.isEmpty)
    sample(100_001).expectError("past the limit of 100,000 values", "the `limit-scene-bytes` option")
  }

  @Test func whatAnAliasRepeatsIsCounted() {
    let (list, aliases) = (String(repeating: "0,", count: 1000), String(repeating: "*a,", count: 100))
    var sample = Sample("x-a: &a [\(list)]\nx-b: [\(aliases)]")
    #expect(sample.errors.isEmpty)
    sample.limits.sceneBytes = 1_000_000
    sample.expectError("past the limit of 100,000 values")
  }

  @Test func eachRowHasItsOwnCount() throws {
    let row = "{\"a\": \"x\", \"b\": \"\(String(repeating: ",", count: 60_000))\"}"
    var sample = Sample(view: "{text: '{{a}}'}", data: "[\(row), \(row)]", named: "d.json")
    sample.limits.sceneBytes = 1_000_000
    #expect(try sample.texts() == ["x", "x"])
  }

  @Test func stepsAreCountedAsTheyAreRead() {
    let (steps, aliases) = (String(repeating: "flip,", count: 1000), String(repeating: "*a,", count: 101))
    Sample("x-a: &a {together: [\(steps)]}\ntimeline: [\(aliases)]").expectError("more than 100,000 steps")
  }

  @Test func aLongFamilyName() {
    Sample(view: "{text: a, fontFamily: \(String(repeating: "x", count: 1001))}").expectError("at most 1,000 bytes")
  }
}
