import Riffle
import RiffleCodecs
import RiffleDocuments
import RiffleTemplates
import RiffleTesting
import TestSupport
import Testing

struct TemplateTests {
  private static let names = Template.all.map(\.name)
  private static let renderer = Renderer(threads: 1)
  private let scratch: Scratch

  init() throws { scratch = try Scratch() }

  /// Writes the template out, and returns its scene's text.
  private func unpack(_ name: String) throws -> String {
    try Template.named(name).write(into: scratch.folder)
    return try scratch.text(Template.sceneFile)
  }

  private func scenes(data: String? = nil, values: [String: String] = [:]) throws -> [Scene] {
    var input = SceneInput(path: scratch.path(Template.sceneFile))
    (input.dataPath, input.overrides) = (data, values)
    let entries = try SceneDocument(input, files: DiskFiles(), limits: Limits()).entries()
    var scenes: [Scene] = []
    while let entry = try entries.next() { scenes.append(try entry.scene()) }
    try #require(!scenes.isEmpty)
    return scenes
  }

  @Test func theBinaryHoldsExactlyWhatIsInResources() throws {
    let resources = Path.join(Locations.project, "Resources/Templates")
    #expect(try Disk.entries(of: resources).sorted() == Self.names.sorted())
    for template in Template.all {
      let folder = Path.join(resources, template.name)
      #expect(try Disk.files(under: folder).sorted() == template.files.map(\.name).sorted())
      for file in template.files {
        let isCurrent = try Disk.read(Path.join(folder, file.name)) == file.bytes
        #expect(isCurrent, "\(template.name)/\(file.name)")
      }
    }
  }

  @Test(arguments: names) func everyRowIsDrawnWithNoWarnings(name: String) throws {
    _ = try unpack(name)
    var pictures: Set<[UInt32]> = []
    let scenes = try scenes()
    for scene in scenes {
      #expect(try Self.renderer.check(scene) == [])
      pictures.insert(try Self.renderer.image(of: scene, scale: 0.2).pixels)
    }
    #expect(pictures.count == scenes.count, "each row has a picture of its own")
    #expect(pictures.allSatisfy { Set($0).count > 20 })
  }

  @Test(.enabled(if: RecordedPictures.apply, "recorded on Debian 12"), arguments: names)
  func picture(name: String) throws {
    _ = try unpack(name)
    let scene = try scenes()[0]
    assertSnapshot(of: scene, fps: scene.timeline.isEmpty ? nil : 4, scale: 0.4, keyFrames: 2, named: name)
  }

  @Test(arguments: names) func aQuickJPEGIsAtMostATenthLargerThanASmallOne(name: String) throws {
    _ = try unpack(name)
    let picture = try Self.renderer.image(of: scenes()[0])
    var options = EncodingOptions()
    let quick = try Encoder.still(picture, as: .jpeg, options: options)
    options.compression = .small
    let small = try Encoder.still(picture, as: .jpeg, options: options)
    #expect(quick.bytes.count * 10 <= small.bytes.count * 11)
  }

  @Test(arguments: names) func theDefaultsStandInForData(name: String) throws {
    let lines = try unpack(name).split(separator: "\n").filter { !$0.hasPrefix("data:") }
    try scratch.write(lines.joined(separator: "\n"), to: Template.sceneFile)
    #expect(try scenes().flatMap(Self.renderer.check) == [])
  }

  @Test(arguments: names) func everyCellMayBeEmpty(name: String) throws {
    let vars = try unpack(name).split(separator: "\n").drop { $0 != "vars:" }.dropFirst().prefix { $0.hasPrefix(" ") }
    let columns = vars.map(\.trimmed).filter { !$0.hasPrefix("#") }.map { $0.prefix { $0 != ":" } }
    try #require(columns.count >= 5)
    let row = "unused," + columns.joined(separator: ",") + "\nx" + String(repeating: ",", count: columns.count)
    #expect(try scenes(data: scratch.write(row, to: "empty.csv")).flatMap(Self.renderer.check) == [])
  }

  @Test(arguments: [
    ("link-preview", "title"), ("profile", "name"), ("trading-card", "name"), ("flashcard", "word"),
    ("flashcard", "meaning"), ("blog", "title"), ("badge", "name"), ("product", "title"), ("swipe", "heading"),
    ("pick-a-card", "heading"), ("promo", "title"), ("year-in-review", "name"),
  ])
  func aLongHeadingNeverOverflows(name: String, column: String) throws {
    _ = try unpack(name)
    for count in [1, 30] {
      let heading = String(repeating: "Lady Marmalade of the Far Hills ", count: count)
      #expect(try Self.renderer.check(scenes(values: [column: heading])[0]) == [])
    }
  }
}
