import RiffleCore
import RiffleMotion
import RiffleSyntax

extension StepSyntax {
  /// What `from` and `to` hold.
  private enum End {
    case values(MotionValues)
    case variable(VariableValue)
  }

  private struct AnimateOptions {
    var cards: CardSelection?
    var view: String?
    var variable: (name: String, initial: VariableValue)?
    var from: End?
    var to: End?
    var stagger = 0.0
  }

  static let animate = StepSyntax(
    "animate", "Moves, scales, turns or fades cards or views, or changes a variable.", from: AnimateOptions(),
    keys: [
      Key("to", optional: \.to, end, "Where it ends. Default the present values."),
      Key("from", optional: \.from, end, "Where it starts. The first `from` also holds until the step begins."),
      .cards(\.cards),
      Key("view", optional: \.view, .text, "The `id` of the views to animate, on the canvas or on cards."),
      Key("var", optional: \.variable, variable, "The one of `vars` to animate: a number or a colour."),
      .stagger(\.stagger),
    ]
  ) { given in
    guard given.from != nil || given.to != nil else {
      throw RiffleError.input("the animate step has no to", remedy: "add `to`, `from` or both")
    }
    if let (name, initial) = given.variable {
      guard given.cards == nil, given.view == nil, given.stagger == 0 else {
        throw RiffleError.input(
          "a variable has one value for the whole scene", remedy: "leave out `card`, `view` and `stagger`")
      }
      return try AnimateVariableStep(
        name: name, from: given.from.map(variableValue), to: given.to.map(variableValue), initial: initial)
    }
    let (from, to) = (try motionValues(given.from), try motionValues(given.to))
    guard let id = given.view else {
      return AnimateStep(cards: given.cards, from: from, to: to, stagger: given.stagger)
    }
    return AnimateViewStep(id: id, cards: given.cards, from: from, to: to, stagger: given.stagger)
  }

  private static func variableValue(_ end: End) throws -> VariableValue {
    if case .variable(let value) = end { return value }
    throw RiffleError.input("a variable goes from and to a number or a colour", remedy: "write it as to: 100")
  }

  private static func motionValues(_ end: End?) throws -> MotionValues {
    guard let end else { return MotionValues() }
    if case .values(let values) = end { return values }
    throw RiffleError.input(
      "a card or a view goes from and to a mapping of values", remedy: "write it as to: {x: 100}, or name a `var`")
  }

  private static let end = Reader<End>.either(
    scalar: numberOrColor.reader.map { .variable($0) }, mapping: values.map { .values($0) })

  private static let numberOrColor = Scalar<VariableValue>(
    expected: "a number or a colour", schema: { _ in Schema.anyOf([Schema.type("number"), Schema.type("string")]) },
    parse: { text in
      if let number = Double(decimal: text) { return .number(number) }
      if let color = Color(option: text) { return .color(color) }
      throw Mismatch(expected: "a number or a colour", remedy: "write it with no unit, as in 1200.5 or \"#ec4899\"")
    })

  /// A variable's key and its first value, which `--set` or a row may give in place of `vars`.
  private static let variable = Reader<(name: String, initial: VariableValue)>(
    schema: { _ in Schema.type("string") },
    read: { node, compiler in
      guard let name = node.text else {
        throw compiler.wrongKind(node, expected: "a name", remedy: "write the name of one of `vars`, with no braces")
      }
      let (key, known) = (ColumnNames.key(for: name), compiler.bindings.variables.keys.sorted())
      guard known.contains(key) else {
        let guess = name.nearest(in: known).map { "did you mean \($0.quoted)?" }
        throw RiffleError.input(
          "\(name.quoted) is not one of `vars`",
          remedy: guess ?? "add it there with its first value, with no braces here",
          at: node.location)
      }
      return try compiler.reading("the variable \(name.quoted)") {
        try numberOrColor.reader.read(Node(.scalar("{{\(name)}}"), at: node.location), compiler).map { (key, $0) }
      }
    })

  private static let values = KeyTable<MotionValues>(
    "an animation's target",
    [
      key(.x, .offset, "The offset to the right of the place at rest."),
      key(.y, .offset, "The offset below the place at rest."),
      key(.scale, .number(0...1000), "The scale, where 1 is the size at rest."),
      key(.rotate, .angle, "Degrees clockwise."),
      key(.opacity, .fraction, "From 0 to 1."),
      key(.scaleX, .number(0...1000), "A card's scale along its width."),
      key(.scaleY, .number(0...1000), "A card's scale along its height."),
      key(.rotateX, .angle, "Degrees by which a card's top edge turns away."),
      key(.rotateY, .angle, "Degrees by which a card's right edge turns away."),
    ]
  ).reader(from: MotionValues())

  private static func key(_ property: MotionValues.Property, _ scalar: Scalar<Double>, _ summary: String)
    -> Key<MotionValues>
  {
    let ends = scalar.reader.list(count: 2...2, like: "[-20, 20]")
    let spread = KeyTable<MotionValue>(
      "a spread", required: ["spread"],
      [Key("spread", "The first target's value and the last one's.", ends) { $0 = .spread($1[0], $1[1]) }])
    let value = Reader<MotionValue>.either(
      scalar: scalar.reader.map { MotionValue($0) }, mapping: spread.reader(from: 0))
    return Key(property.rawValue, summary, value) { $0[property] = $1 }
  }
}
