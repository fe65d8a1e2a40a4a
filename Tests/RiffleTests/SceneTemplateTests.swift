import Foundation
import Riffle
import TestSupport
import Testing

struct SceneTemplateTests {
  private struct Post: Encodable {
    var title: String
    var tags: [String] = []
    var color: String?
    var published = Date(timeIntervalSince1970: 86_400)
  }

  private static let text = """
    canvas: {width: 300, height: 80, background: "{{color | white}}"}
    name: "{{title}}"
    card:
      content:
        children:
          - {id: title, text: "{{title}}"}
          - {id: rest, text: "{{= join(tags ?? [], '+') }} {{= date(published ?? '2000-01-01', 'd MMM y') }}"}
    """
  private let renderer = Renderer(threads: 1)
  private let scratch: Scratch

  init() throws { scratch = try Scratch() }

  private func texts(of scene: Scene) throws -> [String?] { try renderer.inspect(scene).cards[0].views.map(\.text) }

  @Test func itIsFilledWithValuesOrAModel() throws {
    let template = try SceneTemplate(text: Self.text)
    #expect(template.placeholders == ["color", "published", "tags", "title"])
    // The second and the third have the columns of an earlier row, and the fourth has others.
    for title in ["One", "{{color}}", "caf\u{E9}", "cafe\u{301}"] {
      let shown = try #require(try texts(of: template.scene(with: ["title": title]))[0])
      #expect(Array(shown.utf8) == Array(title.utf8))
    }
    let scene = try template.scene(with: Post(title: "Two", tags: ["a", "b"], color: "blue"))
    #expect(try texts(of: scene) == ["Two", "a+b 2 Jan 1970"] && renderer.image(of: scene)[299, 79] == .blue)
    #expect(try renderer.image(of: template.scene(with: ["title": "One"]))[299, 79] == .white)
    #expect(throws: RiffleError.self) { try template.scene(with: ["headline": "One"]) }
  }

  @Test func aFaultOfTheSceneIsFoundBeforeAnyRow() throws {
    let error = try #require(throws: RiffleError.self) {
      try SceneTemplate(text: Self.text.replacing("id: title", with: "idd: title"))
    }
    #expect(error.diagnostics.map(\.location?.line) == [6])
  }

  @Test func rowsAreASequenceInWhichABadOneCostsItself() throws {
    let posts = [Post(title: "A"), Post(title: "B", color: "blakc"), Post(title: "C")]
    let template = try SceneTemplate(text: Self.text).filled(with: posts)
    let entries = Array(try template.scenes())
    #expect(entries.map(\.name) == ["A", "B", "C"] && entries.map { (try? $0.scene()) != nil } == [true, false, true])
    #expect(try template.selecting(rows: 3...3).scenes().map(\.name) == ["C"])
    #expect(try template.selecting(column: "title", equalTo: "A").scenes().map(\.row) == [1])
    #expect(try template.selecting(where: "title != 'A'").scenes().map(\.row) == [2, 3])
  }

  @Test func everyRowIsWrittenOrCheckedOrGoesIntoOnePDF() async throws {
    let bare = try SceneTemplate(text: Self.text)
    let template = try bare.filled(with: [Post(title: "A"), Post(title: "B", color: "blakc"), Post(title: "C")])
    let summary = try await renderer.write(template, to: scratch.path("out"), options: RenderOptions(format: .jpeg))
    #expect(try scratch.entries("out") == ["A.jpg", "C.jpg"] && summary.outputs.map(\.row) == [1, 3])
    let checked = try await renderer.check(template)
    #expect(summary.failures.map(\.row) == [2] && summary.failures == checked.failures)
    await #expect(throws: RiffleError.self) { try await renderer.encode(template, as: .png) }

    let pdf = try await renderer.encode(template.selecting(rows: 1...1, 3...3), as: .pdf)
    let words = try Subprocess.run(["pdftotext", scratch.write(pdf.bytes, to: "a.pdf"), "-"]).output
    #expect(words.split(whereSeparator: \.isWhitespace).filter { $0.count == 1 && $0 != "2" } == ["A", "C"])
  }

  @Test func filesInMemoryAreNamedAsTheSceneNamesThem() throws {
    try scratch.write(
      "include: [parts.yaml]\ndata: rows.csv\ncard: {width: 4, height: 4, content: {use: art}}", to: "s.yaml")
    let resources = Resources(files: [
      "parts.yaml": Array("components: {art: {image: '{{art}}'}}".utf8), "rows.csv": Array("art\nart/a.png".utf8),
      "art/a.png": try Bitmap(width: 1, height: 1, fill: .red).png(),
    ])
    let template = try SceneTemplate(contentsOf: scratch.path("s.yaml"), resources: resources)
    #expect(try template.scenes().map { try renderer.image(of: $0.scene())[2, 2] } == [.red])
  }

  @Test func aSceneKeepsItsDocumentsWarnings() throws {
    let path = try scratch.write("canvas: {width: 9, height: 9, padding: 2}\ngrid: {gap: 1}", to: "s.yaml")
    let scene = try Scene(contentsOf: path)
    #expect(try renderer.check(scene).map(\.location?.line).sorted { $0 ?? 0 < $1 ?? 0 } == [1, 2])
    let written = try renderer.write(scene, to: scratch.path("a.gif"), fps: 60)
    #expect(written.count { $0.severity == .warning } == 2 && written.contains { $0.message.contains("50 fps") })
  }
}
