import RiffleTesting
import TestSupport
import Testing

/// The baselines in `Fixtures/version-1` are never recorded again: every later Riffle must go on reading them.
@Suite struct BaselineFormatTests {
  private let scratch: Scratch

  init() throws {
    scratch = try Scratch()
    let fixtures = Locations.fixture("version-1")
    for file in try Disk.files(under: fixtures) { try scratch.write(Disk.read("\(fixtures)/\(file)"), to: file) }
  }

  /// A square that slides by whole pixels, so that no change in smoothing can alter it.
  private func check(_ values: [String: String] = [:], record: RecordMode = .never) throws -> SnapshotResult {
    let scene = try Scene(contentsOf: scratch.path("slide.yaml"), values: values)
    return verifySnapshot(of: scene, fps: 10, record: record, in: scratch.path("__Snapshots__"), test: "slide")
  }

  private func editManifest(_ edit: (String) -> String) throws {
    let name = "__Snapshots__/slide.snapshot/baseline.json"
    try scratch.write(edit(scratch.text(name)), to: name)
  }

  @Test func version1StillPasses() throws {
    let result = try check()
    #expect(result.status == .passed)
    #expect(result.frameCount == 7)
  }

  @Test func version1StillExplainsAFailure() throws {
    let reasons = try check(["inset": "3", "distance": "6"]).reasons
    #expect(reasons.contains(#"view "dot" moved from (2, 2) to (3, 3)"#))
    #expect(reasons.contains("in frame 1, card 0: its centre is at (21, 10), not (22, 10)"))
  }

  @Test func aFailureNamesTheLibraryThatDiffers() throws {
    try editManifest { $0.replacing(#""Cairo": ""#, with: #""Cairo": "0.0-"#) }
    #expect(try check().status == .passed)
    #expect(try check(["inset": "3"]).reasons.contains { $0.hasPrefix("Cairo changed from version 0.0-") })
  }

  @Test func aLaterVersionIsNeitherReadNorReplaced() throws {
    try editManifest { _ in #"{"version": 2}"# }
    for mode in [RecordMode.never, .all] {
      let result = try check(record: mode)
      #expect(result.status == .error)
      #expect(result.summary.contains("format version 2"))
    }
  }

  @Test(arguments: [
    ("\"frames\"", "\"frame"), ("\"frame-0000.png\"", "\"../slide.yaml\""), ("\"frame-0000.png\"", "\"lost.png\""),
    ("[2, 2, 2, 2]", "[2]"), ("[[0, 20, 10, ", "[[], [0, 20, 10, "),
  ])
  func aDamagedBaselineFailsUntilItIsRecordedAgain(text: String, damage: String) throws {
    try editManifest { $0.replacing(text, with: damage) }
    #expect(try [check().status, check(record: .missing).status] == [.error, .error])
    let mended = try check(record: .failed)
    #expect(try [mended.status, check().status] == [.recorded, .passed])
    #expect(mended.description.hasSuffix("7 frames, in place of a damaged baseline"))
    #expect(!mended.description.contains("record it again"))
  }
}
