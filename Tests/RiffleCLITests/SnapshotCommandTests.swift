import Riffle
import TestSupport
import Testing

@Suite struct SnapshotCommandTests {
  private let scratch: Scratch

  init() throws { scratch = try Scratch(["scenes/hello.yaml": Self.still("Hello")]) }

  private static func still(_ text: String, extra: String = "") -> String {
    """
    canvas: {width: 160, height: 48, background: white}
    card: {content: {children: [{id: title, text: '\(text)', fontSize: 16}]}}
    \(extra)
    """
  }

  private func run(_ words: String, environment: [String: String] = [:]) throws -> Subprocess.Outcome {
    try scratch.run(line: "riffle snapshot \(words)", environment: environment)
  }

  private func python(_ script: String) throws -> String {
    let outcome = try Subprocess.run(
      ["/usr/bin/python3", "-c", script], in: scratch.folder, environment: ["PYTHONUTF8": "1"])
    try #require(outcome.status == 0, "\(outcome.errors)")
    return outcome.output
  }

  @Test func verifyWithNoBaselineFailsTwiceAndWritesNothing() throws {
    for _ in 1...2 {
      let outcome = try run("verify scenes")
      #expect(outcome.status == 1)
      #expect(outcome.output.hasPrefix("new: hello: "))
    }
    #expect(try Disk.files(under: scratch.folder) == ["scenes/hello.yaml"])
  }

  @Test func recordVerifyChangeApprove() throws {
    try scratch.write(Self.still("Bye"), to: "scenes/more/bye.yml")
    #expect(try run("record scenes").status == 0)
    #expect(try run("verify scenes").output == "2 snapshots: 2 passed\n")
    #expect(try run("verify scenes/more/bye.yml").status == 0)

    try scratch.write(Self.still("Hullo"), to: "scenes/hello.yaml")
    try scratch.write(Self.still("Ciao"), to: "scenes/more/bye.yml")
    let outcome = try run("verify scenes")
    #expect(outcome.status == 1)
    #expect(outcome.output.contains(#"view "title" changed its text from "Hello" to "Hullo""#))
    #expect(outcome.errors.contains("riffle snapshot approve scenes"))

    let slip = try run("approve scenes --name helo")
    #expect(slip.status == 2)
    #expect(slip.errors.contains(#"did you mean "hello"?"#))
    #expect(try run("approve scenes more/bye").status == 0)
    #expect(try run("verify scenes").output.hasSuffix("1 changed, 1 passed\n"))
    #expect(try [run("approve scenes").status, run("verify scenes").status] == [0, 0])
  }

  @Test func aFrameFewerOrMoreFails() throws {
    func write(wait: String) throws {
      try scratch.write(Self.still("Hi", extra: "timeline: [{wait: \(wait)}]"), to: "scenes/hello.yaml")
    }
    for (before, after, summary) in [
      ("0.58", "0.56", "29 frames against 30"), ("0.56", "0.58", "30 frames against 29"),
    ] {
      try write(wait: before)
      #expect(try run("record scenes").status == 0)
      try write(wait: after)
      let outcome = try run("verify scenes")
      #expect(outcome.status == 1)
      #expect(
        outcome.output.hasPrefix(
          "changed: hello: \(summary) in the baseline; the first to differ is frame 29, at 0.58 s"))
    }
  }

  @Test(arguments: ["", " --baselines golden"]) func aBaselineWhoseSceneIsGoneFails(flags: String) throws {
    try scratch.write(Self.still("Bye"), to: "scenes/more/bye.yaml")
    #expect(try run("record scenes" + flags).status == 0)
    #expect(try run("verify scenes/more/bye.yaml" + flags).output == "1 snapshot: 1 passed\n")
    try Disk.remove(scratch.path("scenes/more/bye.yaml"))
    #expect(try run("record scenes" + flags).errors.contains("is an orphan"))
    #expect(try run("approve scenes/hello.yaml" + flags).status == 0)
    let outcome = try run("verify scenes" + flags)
    #expect(outcome.status == 1)
    #expect(outcome.output.contains(#"orphaned: more/bye: its scene "bye.yaml" is gone"#))
    #expect(try run("approve scenes" + flags).output.hasPrefix("removed: more/bye"))
    #expect(try run("verify scenes" + flags).status == 0)
  }

  @Test func eachRowIsASnapshotAndDataIsNoScene() throws {
    try scratch.write(Self.still("{{card}}", extra: "data: people.json\nname: '{{card}}'"), to: "scenes/hello.yaml")
    try scratch.write(#"[{"card": "ada"}, {"card": "bo"}]"#, to: "scenes/people.json")
    try scratch.write(#"{"private": true}"#, to: "scenes/package.json")
    #expect(try run("record scenes").output.hasSuffix("2 snapshots: 2 recorded\n"))
    try scratch.write(#"[{"card": "cy"}, {"card": "ada"}]"#, to: "scenes/people.json")
    let output = try run("verify scenes").output
    #expect(output.contains("new: hello/cy") && output.contains("orphaned: hello/bo") && output.hasSuffix("1 passed\n"))
  }

  @Test func aBrokenSceneFailsAndKeepsItsBaseline() throws {
    #expect(try run("record scenes").status == 0)
    try scratch.write("[oops", to: "scenes/hello.yaml")
    let outcome = try run("approve scenes")
    #expect(outcome.status == 2)
    #expect(outcome.output.hasPrefix("error: hello: scenes/hello.yaml:"))
    #expect(Disk.exists(scratch.path("scenes/__Snapshots__/hello.snapshot/image.png")))
  }

  @Test func verifyTakesTheSettingsOfTheBaseline() throws {
    try scratch.write(Self.still("Hi", extra: "timeline: [flip]"), to: "scenes/hello.yaml")
    for settings in ["--fps 7 --scale 0.5", "--at 0.1"] {
      #expect(try [run("record scenes \(settings)").status, run("verify scenes").status] == [0, 0])
    }
    #expect(try run("verify scenes --scale 1").output.contains("the scale changed from 0.5 to 1"))
  }

  @Test func theMachinesSettingsChangeNoPixel() throws {
    try scratch.write(Self.still("fi 1.5 直 مرحبا 👍"), to: "scenes/hello.yaml")
    let rules = """
      <fontconfig><match><edit name="family" mode="assign" binding="strong"><string>Noto Serif</string></edit>
      <edit name="antialias"><bool>false</bool></edit><edit name="embolden"><bool>true</bool></edit></match></fontconfig>
      """
    let config = try scratch.write(rules, to: "home/fontconfig/fonts.conf")
    #expect(try run("record scenes").status == 0)
    let elsewhere = [
      "LC_ALL": "tr_TR.UTF-8", "LANGUAGE": "zh_TW", "PANGO_LANGUAGE": "ko", "FC_LANG": "zh-cn", "TZ": "Asia/Tokyo",
      "FONTCONFIG_FILE": config, "XDG_CONFIG_HOME": scratch.path("home"), "RIFFLE_BASELINE_CPU": "1",
      "FREETYPE_PROPERTIES": "cff:no-stem-darkening=0 truetype:interpreter-version=35",
    ]
    #expect(try run("verify scenes", environment: elsewhere).output == "1 snapshot: 1 passed\n")
  }

  @Test func anotherVersionOfAFontIsNamed() throws {
    let inter = "/usr/share/fonts/opentype/inter/Inter-"
    try scratch.write(Self.still("Hello", extra: "fonts: [Brand.otf]"), to: "scenes/hello.yaml")
    try scratch.write(Disk.read(inter + "Regular.otf"), to: "scenes/Brand.otf")
    #expect(try run("record scenes").status == 0)
    let revision = try python(
      """
      from fontTools.ttLib import TTFont
      font = TTFont('scenes/Brand.otf', recalcBBoxes=False)
      print(f"{round(font['head'].fontRevision, 3):g}", end='')
      font['head'].fontRevision = 9.5
      font.save('scenes/Brand.otf')
      """)
    let alike = try run("verify scenes")
    #expect(alike.status == 0)
    #expect(alike.output.contains("(Brand.otf) changed: from version \(revision) to 9.5"))
    try scratch.write(Disk.read(inter + "Bold.otf"), to: "scenes/Brand.otf")
    #expect(try run("verify scenes --report report").status == 1)
    for file in ["index.html", "junit.xml", "report.json"] {
      #expect(try scratch.text("report/" + file).contains("(Brand.otf) changed"))
    }
  }

  @Test func namesAndTextStayTextInEveryReport() throws {
    let (name, text) = ("<b>&\"\u{1}", "</script><!-- ]]> <img src=x>")
    try scratch.write(Self.still("Hi"), to: "scenes/\(name).yaml")
    #expect(try run("record scenes").status == 0)
    try scratch.write(Self.still(text), to: "scenes/\(name).yaml")
    #expect(try run("verify scenes --report report").status == 1)
    let read = try python(
      """
      import html.parser, json, xml.etree.ElementTree as tree
      suite = tree.parse('report/junit.xml').find('testsuite')
      print(suite.get('tests'), suite.get('failures'), suite[0].get('name'), suite[0][0].text.splitlines()[1])
      class Page(html.parser.HTMLParser):
          def handle_data(self, data):
              if data.startswith('{"title"'): self.report = json.loads(data)
      page = Page()
      page.feed(open('report/index.html').read())
      for report in json.load(open('report/report.json')), page.report:
          print(report['results'][0]['name'], report['results'][0]['reasons'][0])
      """)
    let reason = #"view "title" changed its text from "Hi" to "\#(text)""#
    #expect(read == "2 1 <b>&\"\\u{01} \(reason)\n\(name) \(reason)\n\(name) \(reason)\n")
    #expect(try !scratch.text("report/index.html").contains("<!--"))
  }
}
