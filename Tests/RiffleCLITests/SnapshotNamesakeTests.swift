import Riffle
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

  private static func scene(_ color: String, rows: [String] = []) -> String {
    let data = "\nname: '{{n}}'\ndata: [\(rows.map { "{n: \($0)}" }.joined(separator: ", "))]\ncard: {}"
    return "canvas: {width: 8, height: 8, background: \(color)}" + (rows.isEmpty ? "" : data)
  }

  private func run(_ action: String, _ path: String, in scratch: Scratch) throws -> Subprocess.Outcome {
    try scratch.riffle("snapshot", action, path, "--baselines", "kept")
  }

  private func baselines(in scratch: Scratch) throws -> [String: [UInt8]] {
    let files = try Disk.files(under: scratch.path("kept"))
    return Dictionary(uniqueKeysWithValues: try files.map { ($0, try scratch.bytes("kept/" + $0)) })
  }

  /// Two folders with a `scene.yaml` each, recorded one after the other.
  private func recordedPair(hasRows: Bool) throws -> Scratch {
    let scratch = try Scratch([
      "old/a/scene.yaml": Self.scene("red", rows: hasRows ? ["ada", "bo"] : []),
      "old/b/scene.yaml": Self.scene("blue", rows: hasRows ? ["bo", "cy"] : []),
    ])
    for folder in ["old/a", "old/b"] {
      let outcome = try run("record", folder, in: scratch)
      #expect(outcome.status == 0 && !outcome.errors.contains("orphan"), "\(outcome.errors)")
    }
    return scratch
  }

  @Test(arguments: [false, true], ["old", "new"])
  func foldersKeepTheirOwnBaselinesEvenAfterAMove(hasRows: Bool, place: String) throws {
    let scratch = try recordedPair(hasRows: hasRows)
    let before = try baselines(in: scratch)
    #expect(before.count == (hasRows ? 8 : 4))
    if place != "old" { try Disk.move(scratch.path("old"), to: scratch.path(place)) }
    for action in ["verify", "approve"] {
      for path in ["/a", "/b", "/b/scene.yaml", ""] {
        let outcome = try run(action, place + path, in: scratch)
        #expect(outcome.status == 0, "\(action) \(path): \(outcome.output)")
      }
    }
    #expect(try baselines(in: scratch) == before)

    try scratch.write(Self.scene("green"), to: place + "/.c/scene.yaml")
    #expect(try run("approve", place + "/.c", in: scratch).output.hasPrefix("recorded: c/scene: "))
    #expect(try baselines(in: scratch).filter { !$0.key.hasPrefix("c/") } == before)
  }

  @Test func approvingOneRowAfterAMoveLeavesTheOthersTheirOwner() throws {
    let scratch = try recordedPair(hasRows: true)
    try Disk.move(scratch.path("old"), to: scratch.path("new"))
    try scratch.write(Self.scene("blue", rows: ["bo", "cy", "di"]), to: "new/b/scene.yaml")
    #expect(try run("approve", "new/b", in: scratch).output.hasSuffix("1 recorded, 2 passed\n"))
    #expect(try run("approve", "new/a", in: scratch).output == "2 snapshots: 2 passed\n")
    #expect(try run("verify", "new", in: scratch).output == "5 snapshots: 5 passed\n")
  }

  @Test func aCopyIsComparedWithItsOriginalAndNeverReplacesIt() throws {
    let scratch = try recordedPair(hasRows: true)
    let before = try baselines(in: scratch)
    try scratch.write(Self.scene("blue", rows: ["bo"]), to: "copy/b/scene.yaml")
    let fewer = try run("verify", "copy/b", in: scratch)
    #expect(fewer.output == "1 snapshot: 1 passed\n")
    #expect(fewer.errors.contains(#"is compared with the baselines of "old/b/scene.yaml""#))
    #expect(fewer.errors.contains(#"nothing was compared with the baseline "b/scene/cy""#))

    try scratch.write(Self.scene("green", rows: ["bo"]), to: "copy/b/scene.yaml")
    #expect(try run("verify", "copy/b", in: scratch).output.hasPrefix("changed: b/scene/bo: "))
    #expect(try ["approve", "verify"].map { try run($0, "copy/b", in: scratch).status } == [0, 0])
    #expect(try baselines(in: scratch).filter { !$0.key.hasPrefix("copy/") } == before)
  }

  @Test func theBaselinesOfADeletedNamesakeAreOrphans() throws {
    let scratch = try recordedPair(hasRows: false)
    try Disk.remove(scratch.path("old/a"))
    #expect(try run("verify", "old/b", in: scratch).output.hasPrefix("orphaned: scene: "))
    #expect(try run("approve", "old/b", in: scratch).status == 0)
    #expect(try scratch.entries("kept") == ["b"])
  }

  @Test func aBaselineThatTwoScenesNeedIsNotReplaced() throws {
    let scratch = try Scratch([
      "s/a.yaml": Self.scene("red", rows: ["b", "c"]), "t/a/b.yaml": Self.scene("blue"),
      "s/a.yml": Self.scene("red", rows: ["b", "c"]),
    ])
    #expect(try run("record", "s/a.yaml", in: scratch).status == 0)
    let before = try baselines(in: scratch)
    let refusal = try run("record", "t", in: scratch)
    #expect(refusal.status == 2)
    #expect(refusal.errors.contains(#"the baseline "a/b" belongs to "s/a.yaml""#))
    #expect(try baselines(in: scratch) == before)
    #expect(try ["s/a.yaml", "s/a.yml"].map { try scratch.riffle("snapshot", "record", $0).status } == [0, 2])
  }
}
