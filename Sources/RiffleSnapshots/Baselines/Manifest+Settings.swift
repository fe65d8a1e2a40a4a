import Riffle

extension Manifest {
  /// What the scene, its cards and its steps were told to be. It only explains a failure.
  struct Settings: Sendable, Equatable, Decodable {
    struct Step: Sendable, Equatable, Decodable {
      /// Its place in the timeline from 1, as `2`, or `2.1` inside another.
      var number: String
      var kind: String
      var values: [String: String]
    }

    /// Keeps the manifest of a long timeline small.
    private static let mostSteps = 500

    var scene: [String: String] = [:]
    /// By the card's number.
    var cards: [String: [String: String]] = [:]
    var steps: [Step] = []

    var json: JSON {
      let steps = steps.map { JSON.object(["number": $0.number, "kind": $0.kind, "values": $0.values.sortedJSON]) }
      let cards = cards.sorted { $0.key < $1.key }.map { (key: $0.key, value: $0.value.sortedJSON) }
      return .object(["scene": scene.sortedJSON, "cards": JSON.members(cards), "steps": steps])
    }
  }
}

extension Manifest.Settings {
  init(_ scene: Scene) {
    switch scene.arrangement {
    case .stack(let options): self.scene = SettingText.fields(of: options).merging(["arrange": "stack"]) { $1 }
    case .grid(let options): self.scene = SettingText.fields(of: options).merging(["arrange": "grid"]) { $1 }
    default: self.scene = ["arrange": "single"]
    }
    if scene.showTouches { self.scene["showTouches"] = "true" }
    add(scene.timeline, under: "")
  }

  mutating func add(_ card: Card, numbered number: Int) {
    var own = card
    (own.content, own.footer, own.back, own.overlays, own.style) = (nil, nil, nil, [:], Style())
    own.animationOptions = CardAnimationOptions()
    cards["\(number)"] = SettingText.fields(of: own, unlike: Card()).merging(card.style.settings) { $1 }
      .merging(SettingText.fields(of: card.animationOptions, unlike: CardAnimationOptions())) { $1 }
  }

  private mutating func add(_ timeline: [RiffleMotion.Step], under parent: String) {
    for (index, step) in timeline.enumerated() where steps.count < Self.mostSteps {
      var values = SettingText.fields(of: step.action)
      values["duration"] = SettingText.text(of: step.duration as Any)
      values["curve"] = SettingText.text(of: step.curve as Any)
      values["delay"] = step.delay == 0 ? nil : SettingText.text(of: step.delay)
      let group = step.action as? StepGroup
      // `AnimateViewStep` is an `animate`.
      let name = "\(type(of: step.action))"
      var kind = name.prefix(1).lowercased() + name.dropFirst().replacing("Step", with: "")
      if kind.hasPrefix("animate") { kind = "animate" }
      if let group {
        kind =
          values.removeValue(forKey: "isParallel") == "true" ? "together" : group.times == 1 ? "sequence" : "repeat"
      }
      steps.append(Step(number: "\(parent)\(index + 1)", kind: kind, values: values))
      if let group { add(group.steps, under: "\(parent)\(index + 1).") }
    }
  }
}

extension View {
  /// What is set on the view itself. Its size and its text are stored as they came out.
  var settings: [String: String] {
    var values = style.settings
    for name in ["width", "height", "fontSize"] { values[name] = nil }
    switch content {
    case .image(let image):
      values.merge(SettingText.fields(of: image, unlike: Image(""))) { $1 }
      values["image"] = SettingText.text(of: image.source)
    case .text(let text):
      values["maxLines"] = text.maxLines.map(String.init)
      let spans = text.spans.map { span -> [String: String] in
        var plain = span
        if case .string = span.content { plain.content = .string("") }
        return SettingText.fields(of: plain, unlike: Text.Span(.string("")))
      }
      let marks = spans.flatMap { $0.map { "\($0.key): \($0.value)" }.sorted() }
      if !marks.isEmpty { values["markup"] = marks.prefix(40).joined(separator: ", ") }
    default: break
    }
    return values
  }
}

extension Style {
  fileprivate var settings: [String: String] {
    // Most views leave most of these alone, and reflection is slow.
    func fields<Part: Equatable>(of part: Part, usual: Part) -> [String: String] {
      part == usual ? [:] : SettingText.fields(of: part, unlike: usual)
    }
    return fields(of: layout, usual: Layout()).merging(fields(of: appearance, usual: Appearance())) { $1 }
      .merging(fields(of: text, usual: TextStyle())) { $1 }
  }
}

extension [String: String] {
  var sortedJSON: JSON { .members(sorted { $0.key < $1.key }.map { ($0.key, $0.value.json) }) }
}
