import TestSupport
import Testing

struct SnapshotNamesakeTests {
  @Test func scenesOfOneNameRecordedApartKeepTheirOwnBaselines() throws {
    let scratch = try Scratch([
      "a/scene.yaml": "canvas: {width: 8, height: 8, background: red}",
      "b/scene.yaml": "canvas: {width: 8, height: 8, background: blue}",
    ])
    for action in ["record", "approve", "verify"] {
      for scene in ["a/scene.yaml", "b/scene.yaml"] {
        let outcome = try scratch.riffle("snapshot", action, scene, "--baselines", "kept")
        #expect(outcome.status == 0, "\(action) \(scene): \(outcome.output)")
      }
    }
    #expect(try scratch.entries("kept") == ["b", "scene.snapshot"])
  }
}
