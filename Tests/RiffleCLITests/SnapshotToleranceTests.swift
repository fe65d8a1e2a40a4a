import TestSupport
import Testing

/// Each scene has a speck that the key frames show, and a `hidden` colour that shows only between them.
struct SnapshotToleranceTests {
  private static let speck = "{width: 2, height: 2, background: '{{speck | black}}'}"
  private static let canvas = "canvas: {width: 60, height: 60, padding: 0, background: white, children: [\(speck)]}\n"
  private static let card = "width: 40, height: 40, background: red"
  private static let hidden = "'{{hidden | blue}}'"

  private static let scenes = [
    "the back of card 0": """
    card: {\(card), back: {background: \(hidden)}}
    timeline: [{flip: {duration: 0.2}}, {flip: {duration: 0.2}}]
    """,
    "the left overlay of card 0": """
    arrange: stack
    data: [{n: 1}]
    card: {\(card), overlays: {left: {background: \(hidden)}}}
    timeline: [{swipe: left}]
    """,
    "the front of card 1": """
    arrange: stack
    data: [{n: 1}, {second: true}]
    card: {\(card), content: {if: '{{second | false}}', background: \(hidden)}}
    timeline: [{swipe: left}, undo]
    """,
  ]

  private func verify(_ scratch: Scratch, _ extra: String...) throws -> Subprocess.Outcome {
    let command = [Locations.riffle, "snapshot", "verify", "s.yaml", "--max-pixels", "20", "--set", "speck=white"]
    return try Subprocess.run(command + extra, in: scratch.folder)
  }

  @Test(arguments: scenes.keys.sorted()) func noiseInTheKeyFramesDoesNotExcuseWhatTheyMiss(surface: String) throws {
    let scratch = try Scratch(["s.yaml": Self.canvas + #require(Self.scenes[surface])])
    let recording = try scratch.riffle("snapshot", "record", "s.yaml", "--key-frames", "2")
    try #require(recording.status == 0, "\(recording.output)")
    let outcome = try verify(scratch, "--set", "hidden=yellow")
    #expect(outcome.status == 1)
    #expect(outcome.output.contains("shows \(surface), which no key frame shows well"))

    #expect(try scratch.riffle("snapshot", "record", "s.yaml", "--key-frames", "1000").status == 0)
    #expect(try verify(scratch).output == "1 snapshot: 1 passed\n")
    #expect(try verify(scratch, "--set", "hidden=yellow").status == 1)
  }

  @Test func aPassCountsTheFramesThatWentUnmeasured() throws {
    let slide = "card: {\(Self.card)}\ntimeline: [{animate: {to: {x: 10}, duration: 0.2, curve: linear}}]"
    let scratch = try Scratch(["s.yaml": Self.canvas + slide])
    #expect(try scratch.riffle("snapshot", "record", "s.yaml").status == 0)
    let outcome = try verify(scratch)
    #expect(outcome.status == 0)
    // 11 frames, of which 4 are key frames.
    #expect(outcome.output.contains("7 changed frames between the key frames went unmeasured"))
    #expect(try verify(scratch, "--json").output.contains(#""unmeasuredFrames": 7"#))
  }
}
