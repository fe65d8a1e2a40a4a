import RiffleCodecs

/// An option of a render. Its flag, its URL parameter and its place in a queued job all follow from this declaration.
package struct RenderOption: Sendable {
  /// What it has a say in, which decides the commands and the routes that take it.
  package enum Scope: Sendable {
    /// The scene that is drawn.
    case input
    /// The moment of a still.
    case moment
    /// What is made of the scene.
    case output
    /// The encoder. A format lists those that it takes.
    case encoding
  }

  package let name: String
  package let scope: Scope
  package let help: String
  package let syntax: (placeholder: String?, expected: String, choices: [String])
  /// False if the text is not a value of this option. A flag's text is `true` or `false`.
  package let read: @Sendable (_ text: String, inout RenderRequest) -> Bool
  /// What `read` would take to give a request this one's value, or nil if it has the default.
  package let text: @Sendable (RenderRequest) -> String?

  init<Value: Equatable & Sendable>(
    _ name: String, _ scope: Scope, _ field: any WritableKeyPath<RenderRequest, Value> & Sendable,
    _ syntax: OptionSyntax<Value>, _ help: String
  ) {
    (self.name, self.scope, self.help) = (name, scope, help)
    self.syntax = (syntax.placeholder, syntax.expected, syntax.choices)
    read = { text, request in syntax.parse(text).map { request[keyPath: field] = $0 } != nil }
    text = { $0[keyPath: field] == RenderRequest.blank[keyPath: field] ? nil : syntax.write($0[keyPath: field]) }
  }

  init<Value: Equatable & Sendable>(
    _ name: String, _ scope: Scope, optional field: any WritableKeyPath<RenderRequest, Value?> & Sendable,
    _ syntax: OptionSyntax<Value>, _ help: String
  ) {
    self.init(name, scope, field, syntax.optional, help)
  }

  package static func all(in scopes: Scope...) -> [RenderOption] { all.filter { scopes.contains($0.scope) } }
}

extension RenderRequest {
  fileprivate static let blank = RenderRequest(input: .init(path: ""))

  /// Throws if an encoding option is out of its range, or means nothing for `format`.
  package func checkEncoding(for format: OutputFormat) throws {
    var scratch = self
    let faults = RenderOption.all(in: .encoding).compactMap { option -> Diagnostic? in
      guard let text = option.text(self) else { return nil }
      guard format.options.contains(option.name) else {
        let others = OutputFormat.all.filter { $0.options.contains(option.name) }.map(\.name).joined(separator: ", ")
        return Diagnostic(
          .error, "\(option: option.name) does not apply to \(format.name)",
          remedy: "leave it out, or use a format that has it: \(others)")
      }
      return option.read(text, &scratch)
        ? nil : Diagnostic(.error, "\(option: option.name) cannot be \(text)", remedy: "use \(option.syntax.expected)")
    }
    if !faults.isEmpty { throw RiffleError(.input, faults) }
  }
}
