import FoundationEssentials
import Riffle
import TestSupport
import Testing

/// `--changed` and `--clean`.
struct HistoryTests {
  private struct Report: Decodable {
    struct Output: Decodable { var path: String }
    var outputs: [Output]
  }

  private static let scene = """
    include: parts.yaml
    data: rows.csv
    name: "{{id}}"
    folder: "{{group}}"
    pages: {home: {columns: 2, rows: 1}}
    card: {width: 20, height: 20, content: {use: face}}
    """
  private static let rows = "id,group,picture,n,spare\na,,a.png,1,x\nb,,b.png,2,x\nc,deep/er,none.png,3,x\n"
  private let scratch: Scratch

  init() throws {
    scratch = try Scratch([
      "s.yaml": Self.scene, "rows.csv": Self.rows,
      "parts.yaml": "components: {face: {image: '{{picture}}', fallback: a.png, padding: '{{n}}'}}",
    ])
    for name in ["a.png", "b.png"] { try paint(name, .red) }
  }

  private func paint(_ name: String, _ color: Color) throws {
    try scratch.write(Bitmap(width: 2, height: 2, fill: color).png(), to: name)
  }

  private func render(_ arguments: [String], scene: String = "s.yaml", into output: String = "out") throws
    -> Subprocess.Outcome
  {
    try Subprocess.run(
      [Locations.riffle, "render", scene, "-o", output] + arguments, in: scratch.folder,
      environment: ["XDG_CACHE_HOME": scratch.path("cache")])
  }

  private func drawn(_ arguments: String...) throws -> [String] {
    let run = try render(arguments + ["--changed", "--json"])
    try #require(run.status == 0, "\(run.errors)")
    return try JSONDecoder().decode(Report.self, from: Data(run.output.utf8)).outputs.map { Path.stem(of: $0.path) }
  }

  private func outputs() throws -> [String] {
    try Disk.files(under: scratch.path("out")).filter { $0 != ".riffle-outputs" }
  }

  @Test func onlyWhatChangedIsDrawn() throws {
    #expect(try render([]).status == 0)
    #expect(try scratch.entries("out") == ["a.png", "b.png", "deep"], "a plain run leaves only outputs")
    #expect(try drawn() == [])
    try scratch.write(Self.rows.replacing("2,x", with: "4,x").replacing("1,x", with: "1,y"), to: "rows.csv")
    #expect(try drawn() == ["b"])
    try paint("b.png", .blue)
    #expect(try drawn() == ["b"])
    try paint("b.png", .blue)
    #expect(try drawn() == [], "the same bytes, saved again")
    try paint("none.png", .blue)
    #expect(try drawn() == ["c"])
    try Disk.remove(scratch.path("out/a.png"))
    try paint("out/b.png", .black)
    #expect(try drawn("--row", "1,3") == ["a"])
    #expect(try drawn() == ["b"])
    try scratch.write(scratch.text("parts.yaml").replacing("padding", with: "borderRadius"), to: "parts.yaml")
    #expect(try drawn() == ["a", "b", "c"])
    #expect(try drawn("--scale", "2") == ["a", "b", "c"])
    #expect(try drawn("--scale", "2", "--set", "n=0") == ["a", "b", "c"])
  }

  @Test func aFontCountsForEveryRow() throws {
    try scratch.write(Self.scene + "\nfonts: fonts", to: "s.yaml")
    for (file, weight) in [("a", "Regular"), ("a", "Bold"), ("b", "Thin")] {
      try scratch.write(Disk.read("/usr/share/fonts/opentype/inter/Inter-\(weight).otf"), to: "fonts/\(file).otf")
      #expect(try drawn() == ["a", "b", "c"])
      #expect(try drawn() == [])
    }
  }

  @Test func cleanRemovesOnlyWhatTheSceneWrote() throws {
    try scratch.write(
      Self.scene.replacing("{{id}}", with: "other-{{id}}").replacing("{{group}}", with: ""), to: "other.yaml")
    #expect(try render([]).status == 0 && render(["--row", "1"], scene: "other.yaml").status == 0)
    try paint("out/mine.png", .black)
    try paint("out/b.png", .black)
    try scratch.write("id,group,picture,n\na,,a.png,1\n", to: "rows.csv")
    #expect(try render([]).errors.contains("still has 1 output of an earlier run"))
    #expect(try render(["--clean", "--row", "1"]).status == 2)
    try scratch.write("id,group,picture,n\na,,a.png,1\nd,,a.png,wide\n", to: "rows.csv")
    #expect(try render(["--clean"]).errors.contains("nothing was removed"))
    #expect(try outputs().contains("deep/er/c.png"))
    try scratch.write("id,group,picture,n\na,,a.png,1\n", to: "rows.csv")
    #expect(try render(["--clean"]).status == 0)
    #expect(try scratch.entries("out") == [".riffle-outputs", "a.png", "b.png", "mine.png", "other-a.png"])
  }

  @Test func aLedgerCannotReachOutsideItsFolder() throws {
    #expect(try render(["--clean"]).status == 0)
    try scratch.write(scratch.bytes("out/b.png"), to: "victim.png")
    try scratch.write(
      scratch.text("out/.riffle-outputs").replacing("\"b.png\"", with: "\"../victim.png\""), to: "out/.riffle-outputs")
    #expect(try render(["--clean"]).status == 0)
    #expect(Disk.exists(scratch.path("victim.png")))
  }

  @Test func framesAndSheetsAreKeptAndRemovedWhole() throws {
    try scratch.write(Self.scene + "\ntimeline: [{wait: 0.04}]", to: "s.yaml")
    #expect(try drawn() == ["a", "b", "c"])
    try Disk.remove(scratch.path("out/b/frame-0001.png"))
    #expect(try drawn() == ["b"])
    #expect(try drawn("--format", "sheet", "--clean") == ["a", "b", "c"])
    #expect(try outputs() == ["a.json", "a.png", "b.json", "b.png", "deep/er/c.json", "deep/er/c.png"])
    #expect(try drawn("--format", "gif", "--clean") == ["a", "b", "c"])
    #expect(try outputs() == ["a.gif", "b.gif", "deep/er/c.gif"])
  }

  @Test func pagesTakeRowsAndCleanButNotChanged() throws {
    #expect(try render(["--pages", "home"]).status == 0)
    #expect(try outputs() == ["home-01.png", "home-02.png"])
    #expect(try render(["--pages", "home", "--changed"]).status == 2)
    let some = try render(["--where", "n > 1", "--row", "1-2"], into: "some.pdf")
    #expect(some.errors.contains("Drew 1 page"), "\(some.errors)")
    try scratch.write("id,group,picture,n\na,,a.png,1\n", to: "rows.csv")
    #expect(try render(["--pages", "home", "--clean"]).status == 0)
    #expect(try outputs() == ["home-01.png"])
  }
}
