import Riffle
import TestSupport
import Testing

/// Frames keep pixels from the frames before them, and that must never show.
struct RandomMotionTests {
  private static func scene(seed: UInt64) -> String {
    var random = SeededRandom(seed: seed)
    func pick(_ choices: String...) -> String { choices[Int.random(in: choices.indices, using: &random)] }
    func number(_ range: ClosedRange<Double>) -> String { Double.random(in: range, using: &random).plain }
    func view(_ id: String) -> String {
      let content = pick(
        "text: '{{= round(n)}} km', fontSize: 9", "text: Ag, textShadow: {blur: 2}", "image: dot.png",
        "background: '{{tint}}', borderRadius: 4", "background: 'linear-gradient(red, #00f8)'",
        "clip: true, borderRadius: 5, children: [{id: d, height: 9, background: teal}]")
      let effect = pick(
        "", "", "", "opacity: 0.7", "rotate: 15", "shadow: {blur: 3}", "border: {width: 1}",
        "transform: skewX(20deg)", "filter: blur(1px)", "mixBlendMode: multiply", "backdropFilter: blur(2px)",
        "zIndex: 1",
        "maskImage: 'linear-gradient(black, transparent)'")
      return "{id: \(id), width: \(pick("30", "'{{n}}'")), height: 14, \(content), \(effect)}"
    }
    func values(ofCard: Bool) -> String {
      let own =
        ofCard ? pick("rotateY: \(number(-200...200))", "rotateX: 30", "scaleX: 0.7", "y: 4") : "y: \(number(-9...9))"
      return "{\(own), "
        + pick("x: \(number(-20...20))", "x: 8", "scale: \(number(0...2))", "rotate: 70", "opacity: 0.3") + "}"
    }
    func step(_ target: Int) -> String {
      let timing = "duration: 0.3, delay: \(pick("0", "0.1"))"
      return switch target {
      case 0: "{animate: {var: n, to: \(number(5...40)), \(timing)}}"
      case 1: "{animate: {var: tint, to: '\(pick("gold", "#0f08"))', \(timing)}}"
      case 2: "{animate: {card: \(pick("all", "0")), \(pick("from", "to")): \(values(ofCard: true)), \(timing)}}"
      case 3: "{flip: {card: 0, \(timing)}}"
      default:
        "{animate: {view: \(["a", "b", "c", "d"][target - 4]), \(pick("from", "to")): \(values(ofCard: false)), "
          + "stagger: 0.05, \(timing)}}"
      }
    }
    let steps = (0..<5).map { _ in
      let targets = (0..<8).shuffled(using: &random).prefix(Int.random(in: 1...2, using: &random))
      return "{together: [\(targets.map(step).joined(separator: ", "))]}"
    }
    let arrangement = pick("single", "grid", "stack")
    return """
      vars: {n: 20, tint: purple}
      canvas: {width: 120, height: 90, background: \(pick("white", "transparent")), children: [\(view("a")), \(view("c"))]}
      arrange: \(arrangement)
      data: [\(arrangement == "single" ? "{}" : "{}, {}")]
      card:
        width: 50
        height: 60
        borderRadius: 6
        background: ivory
        thickness: \(pick("0", "0", "4"))
        \(pick("shadow: {blur: 4}", "shadow: {blur: 4, color: '{{tint}}'}", "border: {width: 2}"))
        content: {children: [\(view("a")), \(view("b")), \(view("c")), \(view("b"))]}
        back: {children: [\(view("b")), \(view("a"))]}
      timeline: [\(steps.joined(separator: ", "))]
      """
  }

  @Test(arguments: 0..<24 as Range<UInt64>)
  func aFrameIsTheSameAloneInSequenceAndOnAnyThreads(seed: UInt64) throws {
    let (scratch, yaml) = (try Scratch(), Self.scene(seed: seed))
    try scratch.writeImage("dot.png", width: 9, height: 9) { x, y in (x + y) % 3 == 0 ? .red : .lime }
    let scene = try Scene(contentsOf: scratch.write(yaml, to: "scene.yaml"))
    for threads in [1, 3] { try Renderer(threads: threads).write(scene, to: scratch.path("on\(threads)"), fps: 12) }
    let frames = try FrameSequence(Renderer().prepare(scene, scale: 1), fps: 12)
    var pictures = Set<[UInt32]>()
    for index in (0..<frames.count).reversed() {
      let alone = try Renderer().image(of: scene, at: frames.time(of: index))
      pictures.insert(alone.pixels)
      #expect(try frames.frame(index, thread: 0) == alone, "frame \(index), backward, of\n\(yaml)")
      for folder in ["on1", "on3"] {
        let isSame = try scratch.bytes("\(folder)/frame-\(index.padded(to: 4)).png") == alone.png()
        #expect(isSame, "frame \(index) in \(folder) of\n\(yaml)")
      }
    }
    #expect(pictures.count > 5)
  }
}
