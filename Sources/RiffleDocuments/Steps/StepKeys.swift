import RiffleCore
import RiffleMotion
import RiffleSyntax

/// The steps of a timeline.
enum StepKeys {
  private static let kinds: [StepSyntax] = [
    .wait,
    .flip,
    .zoomFade,
    .tap,
    .swipe,
    .drag,
    .undo,
    .shift,
    .insert,
    .append,
    .delete,
    .animate,
    .together,
    .sequence,
    .repeated,
  ]

  private static let table = KeyTable<Step>(
    "a step",
    hints: Dictionary(
      kinds.flatMap(\.optionNames).map {
        ($0, "it is an option, so put it inside the step, as in flip: {duration: 1}")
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
        let options = kind.optionNames.joined(separator: ", ")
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
      return try .editing(Step(WaitStep()), with: edits)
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
