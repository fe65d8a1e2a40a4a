import FoundationEssentials
import RiffleCore
import TestSupport
import Testing

/// The commands that draw nothing.
struct CommandTests {
  struct State: Decodable {
    struct Move: Decodable, Equatable {
      var index: Int
      var direction: String
    }
    struct View: Decodable {
      var id, text: String
      var frame: [Double]
      var lines: Int
      var fontSize: Double
    }
    struct Card: Decodable {
      var index: Int
      var face: String
      var center: [Double]
      var scale, rotation, flip, opacity: Double
      var overlays: [String: Double]
      var views: [View]
    }
    var duration: Double
    var frames: Int
    var remaining: [Int]
    var swiped, events: [Move]
    var cards: [Card]
  }

  let scratch: Scratch

  init() throws { scratch = try Scratch() }

  /// A draining worker can end while another of its threads is still inside OpenSSL.
  @Test func theCommandEndsWithoutTearingLibrariesDown() throws {
    let trace = try scratch.riffle("--version", environment: ["LD_DEBUG": "files"])
    let own = try #require(trace.errors.firstRange(of: "transferring control: \(Locations.riffle)"))
    #expect(trace.output.hasPrefix("riffle ") && !trace.errors[own.upperBound...].contains("calling fini"))
  }

  @Test func inspectGivesTheStateAtATime() throws {
    let scene = """
      canvas: {width: 400, height: 600}
      arrange: stack
      data: [{n: a}, {n: b}, {n: c}]
      card:
        content: {padding: 40, children: [{id: title, text: "{{n}}", fontSize: 50}]}
        overlays: {left: {text: NOPE}}
      timeline: [{swipe: left}]
      """
    let outcome = try scratch.riffle("inspect", "-", "--at", "99", input: scene)
    let state = try JSONDecoder().decode(State.self, from: Data(outcome.bytes))
    #expect(state.duration == 0.7 && state.frames == 36 && state.remaining == [1, 2])
    #expect(state.swiped == [State.Move(index: 0, direction: "left")] && state.events == state.swiped)
    #expect(state.cards.map(\.index) == [1, 2] && state.cards.map(\.scale) == [1, 0.95])
    let top = try #require(state.cards.first)
    #expect(top.center == [200, 300] && top.face == "front" && top.overlays == ["left": 0])
    #expect(top.views.map(\.frame) == [[40, 40, 300, 60]] && top.views.map(\.text) == ["b"])
  }

  @Test func checkReportsEveryScenesProblemsAndDrawsNothing() throws {
    try scratch.write("canvas: {width: 9, height: 9}\ncard: {backgruond: red}", to: "a.yaml")
    let hidden = "data: [{p: ''}, {p: ''}, {p: gone.png}]\ncard: {content: {if: '{{p}}', image: '{{p}}'}}"
    try scratch.write("canvas: {width: 99, height: 99}\narrange: stack\n\(hidden)", to: "b.yaml")
    try scratch.write("canvas: {width: 99, height: 99}\ncard: {content: {text: a, fontFamily: Intr}}", to: "c.yaml")
    let outcome = try scratch.riffle("check", "a.yaml", "b.yaml", "c.yaml")
    #expect(outcome.status == 2)
    for part in [
      "a.yaml:2:8: error:", "\"background\"", "row 3", "gone.png", "c.yaml:2:17: warning:", "2 errors, 1 warning",
    ] {
      #expect(outcome.errors.contains(part))
    }
    #expect(try scratch.riffle("check", "c.yaml").status == 0)
    #expect(try scratch.riffle("check", "c.yaml", "--strict").status == 2)
    #expect(try scratch.entries().count == 3)
  }

  @Test func helpVersionAndMistypedCommands() throws {
    #expect(try scratch.riffle("--version").output == "riffle \(riffleVersion)\n")
    #expect(try scratch.riffle("render", "--help").output.contains("--set KEY=VALUE"))
    #expect(try scratch.riffle("help", "render").output.contains("Usage: riffle render SCENE"))
    #expect(try scratch.riffle("render", "--help-all").output.contains("--limit-rows"))
    let mistyped = try scratch.riffle("rendr")
    #expect(mistyped.status == 2 && mistyped.errors.contains(#"did you mean "render"?"#))
    #expect(try scratch.riffle().status == 2)
  }

  @Test func fontsListsFamiliesWithTheirFiles() throws {
    let lines = try scratch.riffle("fonts").output.split(separator: "\n")
    #expect(lines.contains("Inter") && lines.contains { $0.hasPrefix("  Bold: ") && $0.hasSuffix("/Inter-Bold.otf") })
  }

  @Test(arguments: [
    ("riffle ins", "inspect"), ("riffle render a --wat", "--watch"), ("riffle render --format sh", "sheet"),
  ])
  func bashCompletes(line: String, word: String) throws {
    try scratch.write(scratch.riffle("completions", "bash").bytes, to: "riffle.bash")
    let script =
      "source riffle.bash; COMP_WORDS=(\(line)); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _riffle; echo ${COMPREPLY[@]}"
    #expect(try Subprocess.run(["bash", "-c", script], in: scratch.folder).output == word + "\n")
  }

  @Test(arguments: [
    ("{text: '{{a | default: 3}}'}", "looks like a filter"), ("{text: a, float: left}", "display: flex"),
    ("{cornerRadius: 1}", "borderRadius"),
  ])
  func habitsFromOtherToolsGetAPointer(view: String, hint: String) throws {
    let outcome = try scratch.riffle("check", "-", input: "canvas: {width: 90, height: 90}\ncard: {content: \(view)}")
    #expect(outcome.status == 2 && outcome.errors.contains(hint))
  }
}
