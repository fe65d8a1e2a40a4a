import Riffle
import TestSupport
import Testing

/// Variables that a timeline animates, held against stills in which they are set.
struct VariableMotionTests {
  private let scratch: Scratch

  init() throws { scratch = try Scratch() }

  private static let scene = """
    vars: {n: 0, tint: "#000000"}
    canvas: {width: 120, height: 60, children: [{text: "{{= round(n)}}", fontSize: 9}]}
    card:
      width: 100
      height: 40
      shadow: {blur: 4, color: "{{tint}}"}
      content:
        flexDirection: row
        children:
          - {id: bar, width: "{{n}}", background: "{{tint}}"}
          - {id: count, text: "{{n}} km", fontSize: 10}

    """

  private func prepared(_ steps: String) throws -> PreparedScene {
    try scratch.prepared(Self.scene + "timeline: [\(steps)]")
  }

  private func still(_ values: [String: String]) throws -> Bitmap {
    try Renderer().image(of: Scene(contentsOf: scratch.write(Self.scene, to: "still.yaml"), values: values))
  }

  @Test func aFrameEqualsTheStillWithThoseValues() throws {
    let steps = "[{animate: {var: n, to: 40}}, {animate: {var: tint, to: '#c86400'}}]"
    let prepared = try prepared("{together: {steps: \(steps), duration: 1, curve: linear}}")
    for (time, n, tint) in [(0.25, "10", "#321900"), (0, "0", "#000"), (1, "40", "#c86400"), (0.5, "20", "#643200")] {
      #expect(try prepared.picture(at: time) == still(["n": n, "tint": tint]), "at \(time)")
    }
    #expect(try prepared.inspect(at: 0.5).cards[0].views.first { $0.id == "count" }?.frame.x == 20)
    #expect(
      try prepared.inspect(at: 0.5).json(frames: 1).compact.contains(##""variables": {"n": 20, "tint": "#643200"}"##))
  }

  @Test func aTargetIsReachedExactlyAndAFirstFromHolds() throws {
    let prepared = try prepared("{wait: 1}, {animate: {var: n, from: 0.1, to: 30.7, curve: {spring: 0.9}}}")
    #expect(try prepared.picture(at: 0.5) == still(["n": "0.1"]))
    #expect(try prepared.picture(at: 9) == still(["n": "30.7"]))
  }

  @Test func eachRowHasItsOwnTarget() throws {
    let yaml = """
      vars: {n: 0}
      data: [{minutes: 10}, {minutes: 500}]
      canvas: {width: 80, height: 20}
      card: {content: {id: count, text: "{{n}}"}}
      timeline: [{animate: {var: n, to: "{{minutes}}", duration: 1, curve: linear}}]
      """
    let path = try scratch.write(yaml, to: "rows.yaml")
    for (row, text) in [(1, "5"), (2, "250")] {
      let inspection = try Renderer().prepare(Scene(contentsOf: path, row: row), scale: 1).inspect(at: 0.5)
      #expect(inspection.cards[0].views[0].text?.string == text)
    }
  }

  @Test func aValueThatAViewCannotTakeIsAnErrorThatNamesIt() throws {
    let prepared = try prepared("{animate: {var: n, from: -10, to: 10, duration: 1, curve: linear}}")
    let error = #expect(throws: RiffleError.self) { try prepared.picture(at: 0.25) }
    #expect(error?.description.contains("while \"n\" is -5") == true)
    #expect(error?.diagnostics[0].location?.line == 10)
    #expect(throws: RiffleError.self) { try prepared.check() }
  }

  @Test func textThatOverflowsAtATargetIsAWarningButNotOnTheWay() throws {
    func messages(_ steps: String) throws -> [String] {
      let prepared = try scratch.prepared(
        """
        vars: {size: 10}
        canvas: {width: 80, height: 20}
        card: {content: {text: Hello, fontSize: "{{size}}"}}
        timeline: [\(steps)]
        """)
      for time in stride(from: 0, through: prepared.duration, by: 0.1) { _ = try prepared.picture(at: time) }
      return try prepared.messages()
    }
    #expect(try messages("{animate: {var: size, to: 12, curve: [0.3, 30, 0.7, 30]}}") == [])
    #expect(try messages("{animate: {var: size, to: 60}}, {animate: {var: size, to: 10}}").count == 1)
  }

  @Test(arguments: [
    ("{animate: {var: m, to: 1}}", "is not one of `vars`"), ("{animate: {var: n, to: red}}", "cannot become #ff0000"),
    ("{animate: {var: n, to: {x: 1}}}", "a number or a colour"), ("{animate: {var: n, to: 1, card: 0}}", "whole scene"),
    ("{together: [{animate: {var: n, to: 1}}, {animate: {var: n, to: 2}}]}", "at once"),
  ])
  func faultsAreNamed(steps: String, message: String) {
    #expect(#expect(throws: RiffleError.self) { try prepared(steps) }?.description.contains(message) == true)
  }

  @Test func aCardKeepsItsSize() {
    let yaml =
      "vars: {n: 9}\ncanvas: {width: 80, height: 20}\ncard: {width: '{{n}}'}\ntimeline: [{animate: {var: n, to: 20}}]"
    let error = #expect(throws: RiffleError.self) { try scratch.prepared(yaml).picture(at: 9) }
    #expect(error?.description.contains("changes the card's width") == true)
  }
}
