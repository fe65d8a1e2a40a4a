import RiffleCore
import RiffleMotion

/// The steps of a timeline.
enum StepKeys {
  private typealias Option = Key<StepOptions>

  /// One kind of step: its options, the one that may stand for them all, and the action that they make.
  private struct Kind: Sendable {
    var name: String
    var summary: String
    var options: [Option]
    var required: [String] = []
    var short: Option?
    var action: @Sendable (StepOptions) throws -> Step.Action

    /// What the bare name means, if it is enough.
    var bare: Step? { required.isEmpty ? try? step(StepOptions()) : nil }

    func step(_ options: StepOptions) throws -> Step {
      Step(try action(options), duration: options.duration, curve: options.curve)
    }

    var reader: Reader<Step> {
      let long = KeyTable("the \(name) step", required: required, options).reader(from: StepOptions()).map(step)
      let brief = short.map { key in
        Reader<StepOptions>(schema: key.schema) { try .editing(StepOptions(), with: [key.compile($0, $1)]) }.map(step)
      }
      let forms = Reader<Step>.either(scalar: brief, list: brief, mapping: long, null: bare)
      return Reader(schema: forms.schema) { node, compiler in
        do {
          return try forms.read(node, compiler)
        } catch let error as RiffleError {
          throw suggestingDuration(in: error, for: node)
        }
      }
    }

    /// `wait: 0.3` leads people to write `flip: 0.3`.
    private func suggestingDuration(in error: RiffleError, for node: Node) -> RiffleError {
      guard let text = node.text, (try? Scalar.seconds.parse(text)) != nil else { return error }
      let options = required.map { "\($0): …" } + ["duration: \(text)"]
      var error = error
      error.diagnostics[0].remedy = "to set the step's length, write \(name): {\(options.joined(separator: ", "))}"
      return error
    }
  }

  private static let kinds: [Kind] = [
    Kind(
      name: "wait", summary: "Nothing moves for some seconds.", options: [.duration], required: ["duration"],
      short: .duration
    ) { _ in .wait },
    Kind(
      name: "flip", summary: "Turns a card over, in 0.7 s.",
      options: [.edge, .card, .perspective, .pullBack, .shade, .duration, .curve], short: .edge
    ) { .flip(card: $0.card, from: $0.edge, perspective: $0.perspective, pullBack: $0.pullsBack, shade: $0.shade) },
    Kind(
      name: "zoomFade", summary: "Shrinks and fades a card, in 0.7 s.", options: [.card, .reverse, .duration, .curve]
    ) {
      .zoomFade(card: $0.card, reverse: $0.isReversed)
    },
    Kind(name: "tap", summary: "Plays a round of pick-a-card.", options: [.card, .duration, .curve], short: .card) {
      .tap(card: $0.card)
    },
    Kind(
      name: "swipe", summary: "Swipes the top card away.", options: [.direction, .animated, .duration, .curve],
      required: ["direction"], short: .direction
    ) { .swipe($0.direction, animated: $0.isAnimated) },
    Kind(
      name: "drag", summary: "Moves the top card with a finger.",
      options: [.by, .path, .grab, .velocity, .release, .duration, .curve], action: drag),
    Kind(name: "undo", summary: "Brings back the last card swiped.", options: [.animated, .duration, .curve]) {
      .undo(animated: $0.isAnimated)
    },
    Kind(
      name: "shift", summary: "Rotates the remaining cards.", options: [.distance, .animated, .duration, .curve],
      short: .distance
    ) { .shift(distance: $0.distance, animated: $0.isAnimated) },
    Kind(
      name: "insert", summary: "Puts a new card in the stack.", options: [.index, .position, .row, .duration, .curve],
      required: ["row"]
    ) {
      .insert(index: $0.index ?? $0.position ?? 0, position: $0.position ?? $0.index ?? 0, source: $0.sources[0])
    },
    Kind(
      name: "append", summary: "Puts new cards at the bottom.", options: [.rows, .duration, .curve], required: ["rows"],
      short: .rows
    ) { .append(sources: $0.sources) },
    Kind(
      name: "delete", summary: "Takes cards out of the stack.", options: [.indices, .positions, .duration, .curve],
      action: delete),
    Kind(
      name: "animate", summary: "Moves, scales, turns or fades a card.", options: [.to, .card, .duration, .curve],
      required: ["to"]
    ) { .animate(card: $0.card, to: $0.transform) },
    Kind(
      name: "together", summary: "Runs steps at once.", options: [.steps, .duration, .curve], required: ["steps"],
      short: .steps
    ) { .together($0.steps) },
  ]

  private static func drag(_ options: StepOptions) throws -> Step.Action {
    let movements = [options.by.map(Drag.Movement.by), options.path.map(Drag.Movement.path)].compactMap { $0 }
    guard movements.count == 1 else {
      throw RiffleError.input("drag needs either `by` or `path`", remedy: "give one of the two, as in by: [200, 0]")
    }
    return .drag(Drag(movements[0], from: options.grab, velocity: options.velocity, release: options.releases))
  }

  private static func delete(_ options: StepOptions) throws -> Step.Action {
    switch (options.indices, options.positions) {
    case (let indices?, nil): return .deleteIndices(indices)
    case (nil, let positions?): return .deletePositions(positions)
    default: throw RiffleError.input("delete needs either `indices` or `positions`", remedy: "give one of the two")
    }
  }

  private static let table = KeyTable<Step>(
    "a step",
    hints: Dictionary(
      kinds.flatMap(\.options).map {
        ($0.name, "it is an option, so put it inside the step, as in flip: {duration: 1}")
      }
    ) { $1 },
    kinds.map { Key($0.name, $0.summary, $0.reader) { $0 = $1 } })

  private static let bareName = Scalar<Step>(
    expected: "a step", schema: { _ in Schema.words(kinds.filter { $0.bare != nil }.map(\.name)) },
    parse: { text in
      guard let kind = kinds.first(where: { $0.name == text }) else {
        let remedy = text.contains(":") ? "put a space after the colon" : text.suggestion(from: kinds.map(\.name))
        throw Mismatch(expected: "a step", remedy: remedy)
      }
      guard let step = kind.bare else {
        guard text != "wait" else { throw Mismatch(expected: "a step with its options", remedy: "write wait: 0.5") }
        let options = kind.options.map(\.name).joined(separator: ", ")
        throw Mismatch(expected: "a step with its options", remedy: "write \(text): {…}, which takes \(options)")
      }
      return step
    })

  private static let mapping = Reader<Step>(
    schema: { table.schema($0).adding(.object(["minProperties": 1, "maxProperties": 1])) },
    read: { node, compiler in
      let edits = try table.edits(in: node, by: compiler)
      guard edits.count == 1 else {
        throw RiffleError.input(
          "a step needs one name, not \(edits.count)", remedy: "start each step with -, or list them under `together`")
      }
      return try .editing(Step(.wait), with: edits)
    })

  private static let forms = Reader<Step>.either(scalar: bareName.reader, mapping: mapping)

  fileprivate static let reader = Reader<Step>(schema: forms.schema) { node, compiler in
    compiler.stepCount += 1
    // Only the first step past the limit says so.
    guard compiler.stepCount - 1 <= Timeline.maximumSteps else { throw Compiler.Abandoned() }
    try Timeline.check(stepCount: compiler.stepCount, at: node.location)
    return try forms.read(node, compiler).setting(.constant(node.location)) { $0.location = $1 }
  }
}

extension Reader<Step> {
  static let step = named("step") { StepKeys.reader }
}
