import RiffleCore
import RiffleMotion
import RiffleSyntax

/// How one kind of step is written in a scene file.
struct StepSyntax: Sendable {
  /// A step whose keys are being applied.
  private struct Draft<Options: Sendable>: Sendable {
    var options: Options
    var duration: Double?
    var curve: Curve?
    var delay = 0.0
  }

  let name: String
  let summary: String
  let optionNames: [String]
  /// What the bare name means, if it is enough.
  let bare: Step?
  let reader: Reader<Step>

  /// A step whose `keys` set the fields of its action. Each also takes `duration` and `delay`, and `curve` if it `hasCurve`.
  ///
  /// `short` names the key whose value may stand for them all, as in `flip: left`.
  init<Action: StepAction>(
    _ name: String, _ summary: String, from start: Action, required: [String] = [], short: String? = nil,
    hasCurve: Bool = true, keys: [Key<Action>]
  ) {
    self.init(name, summary, from: start, required: required, short: short, hasCurve: hasCurve, keys: keys) { $0 }
  }

  /// A step whose keys must be weighed together before they make an action.
  init<Options: Sendable>(
    _ name: String, _ summary: String, from start: Options, required: [String] = [], short: String? = nil,
    hasCurve: Bool = true, keys own: [Key<Options>], action: @escaping @Sendable (Options) throws -> any StepAction
  ) {
    let timing: [Key<Draft<Options>>] = [
      Key("duration", optional: \.duration, .seconds, "The length of the step, in seconds."),
      Key("delay", \.delay, .seconds, "The seconds before it starts."),
      Key("curve", optional: \.curve, .curve, "How progress follows time. Default easeInOut."),
    ]
    let keys = own.map { $0.within(\Draft<Options>.options) } + timing.prefix(hasCurve ? 3 : 2)
    let blank = Draft(options: start)
    let step: @Sendable (Draft<Options>) throws -> Step = {
      Step(try action($0.options), duration: $0.duration, curve: $0.curve).delayed(by: $0.delay)
    }
    let long = KeyTable("the \(name) step", required: required, keys).reader(from: blank).map(step)
    let brief = keys.first { $0.name == short }.map { key in
      Reader(schema: key.schema) { try .editing(blank, with: [key.compile($0, $1)]) }.map(step)
    }
    (self.name, self.summary, optionNames) = (name, summary, keys.map(\.name))
    bare = required.isEmpty ? try? step(blank) : nil
    let forms = Reader<Step>.either(scalar: brief, list: brief, mapping: long, null: bare)
    reader = Reader(schema: forms.schema) { node, compiler in
      do {
        return try forms.read(node, compiler)
      } catch var error as RiffleError {
        // `wait: 0.3` leads people to write `flip: 0.3`.
        guard let text = node.text, (try? Scalar.seconds.parse(text)) != nil else { throw error }
        let options = required.map { "\($0): …" } + ["duration: \(text)"]
        error.diagnostics[0].remedy = "to set the step's length, write \(name): {\(options.joined(separator: ", "))}"
        throw error
      }
    }
  }
}
