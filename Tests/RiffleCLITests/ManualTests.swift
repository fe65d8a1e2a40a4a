import Riffle
import TestSupport
import Testing

/// The manual's examples, run as they are written. Those for outputs and for the server are run with their own tests.
struct ManualTests {
  let scratch: Scratch

  /// The files that the examples take for granted.
  init() throws {
    let card = "canvas: {width: 90, height: 40}\ncard: {content: {text: '{{name | Ada}}'}}"
    scratch = try Scratch([
      "card.yaml": card, "scenes/card.yaml": card, "people.csv": "name,badge\nAda,new\n",
      "hello.yaml": Manual.examples(in: "README.md", language: "yaml")[0],
    ])
    let png = try Bitmap(width: 4, height: 4, fill: .red).png()
    for name in ["ada.jpg", "before.png", "after.png", "golden/a.png", "screenshots/a.png"] {
      try scratch.write(png, to: name)
    }
    try scratch.write(Disk.read("/usr/share/fonts/opentype/inter/Inter-Regular.otf"), to: "fonts/own.otf")
  }

  @Test(arguments: [
    "README.md", "docs/commands.md", "docs/templates.md", "docs/snapshots.md", "docs/queue.md", "docs/print.md",
    "docs/satori.md",
  ])
  func commandsRun(page: String) throws {
    // Building Riffle and setting up a database server are not for a test to do.
    let scripts = try Manual.examples(in: page, language: "sh").filter {
      !$0.hasPrefix("make ") && !$0.hasPrefix("createuser")
    }
    try #require(!scripts.isEmpty)
    let environment = ["PATH": "\(Path.parent(of: Locations.riffle)):\(Environment["PATH"] ?? "")", "RIFFLE_QUEUE": ""]
    for script in scripts {
      let outcome = try Subprocess.run(["bash", "-ec", script], in: scratch.folder, environment: environment)
      #expect(outcome.status == 0, "\(script)\n\(outcome.errors)")
    }
  }

  @Test func scenesHaveNoErrorOrWarning() throws {
    let examples = try Manual.pages.flatMap { try Manual.examples(in: $0, language: "yaml") }
    let scenes =
      examples.filter { $0.hasPrefix("canvas:") || $0.hasPrefix("dpi:") }
      + examples.filter { $0.hasPrefix("arrange:") }.map {
        "canvas: {width: 750, height: 1050}\ndata: [{n: 1}, {n: 2}]\ncard: {background: white, back: {background: red}}\n"
          + $0
      }
    try #require(scenes.count >= 5)
    for scene in scenes {
      let outcome = try scratch.riffle("check", "-", "--strict", input: scene)
      #expect(outcome.status == 0, "\(scene)\n\(outcome.errors)")
    }
  }

  @Test func everySwiftExampleIsCompiledInSomeTest() throws {
    func squeezed(_ code: String) -> [UInt8] { code.utf8.filter { $0 > UInt8(ascii: " ") } }
    let files = try Disk.files(under: Locations.project + "/Tests").filter {
      $0.contains("Example") && $0.hasSuffix(".swift")
    }
    let sources = try files.map { squeezed(try Manual.text(of: "Tests/\($0)")) }
    let examples = try Manual.pages.flatMap { try Manual.examples(in: $0, language: "swift") }
    try #require(examples.count >= 5)
    for example in examples {
      #expect(sources.contains { $0.firstRange(of: squeezed(example)) != nil }, "\(example)")
    }
  }

  @Test(arguments: Manual.pages)
  func linksLeadSomewhere(page: String) throws {
    let targets = try Manual.text(of: page).split(separator: "](").dropFirst().map {
      String($0.prefix { $0 != ")" && $0 != " " })
    }
    for target in targets where !Path.isRemote(target) {
      let parts = target.split(separator: "#", omittingEmptySubsequences: false).map(String.init)
      let text = try Manual.text(of: parts[0].isEmpty ? page : Path.join(Path.parent(of: page), parts[0]))
      let anchors = text.split(separator: "\n").filter { $0.hasPrefix("#") }.map {
        $0.lowercased().filter { $0.isLetter || $0.isNumber || $0 == " " || $0 == "-" }.split(separator: " ").joined(
          separator: "-")
      }
      #expect(parts.count == 1 || anchors.contains(parts[1]), "\(target)")
    }
  }
}
