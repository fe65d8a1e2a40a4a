import Riffle
import RiffleDocuments
import RiffleTesting
import TestSupport
import Testing

/// A whole game from one workbook and a short scene.
struct GameTests {
  @Test(arguments: [("en", [12, 35]), ("fr", [2, 58])])
  func game(language: String, rows: [Int]) throws {
    var input = SceneInput(path: "\(Locations.project)/Tests/RiffleGoldenTests/Fixtures/game/scene.yaml")
    input.overrides = ["lang": language]
    let document = try SceneDocument(input, files: DiskFiles(), limits: Limits())
    #expect(try document.entryCount() == 60 && document.warnings.isEmpty)
    let (entries, renderer) = (try document.entries(), Renderer(threads: 1))
    while let entry = try entries.next() {
      #expect(try entry.warnings + renderer.check(entry.scene()) == [])
      if RecordedPictures.apply, rows.contains(entry.number) {
        assertSnapshot(of: try entry.scene(), scale: 0.5, named: "\(language)-\(entry.number)")
      }
    }
  }
}
