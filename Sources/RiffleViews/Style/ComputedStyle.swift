import RiffleCore
import RiffleSyntax

/// A declaration that is applied again when a view's font size, colour and canvas are known.
struct PendingDeclaration: Sendable, Hashable {
  var name: String
  /// The value as it was written or, if it was not relative, as it is described.
  var text: String
  var apply: @Sendable (inout Style) throws -> Void

  static func == (a: Self, b: Self) -> Bool { a.name == b.name && a.text == b.text }
  func hash(into hasher: inout Hasher) { hasher.combine(text) }
}

/// A property's value, read from text and ready to be put in a style.
package struct Declaration: Sendable {
  fileprivate var name: String
  /// Sets the value, or a guess at one that is relative.
  fileprivate var set: @Sendable (inout Style) -> Void
  fileprivate var describe: @Sendable () -> String
  /// Reads and sets a relative value in the current ``CSSContext``.
  fileprivate var recompute: (@Sendable (inout Style) throws -> Void)?
}

extension PropertyDeclaration {
  package func declaration(of value: Value) -> Declaration {
    Declaration(name: name, set: { set(value, in: &$0) }, describe: { String(describing: value) })
  }

  /// Reads `text`, which may use units and colours that depend on the view.
  package func declaration(css text: String) throws -> Declaration {
    let context = CSSContext.current
    // CSS takes a font size in percent from the parent's, just as it does an em.
    let text = name == "fontSize" && text.hasSuffix("%") ? "calc(\(text.dropLast())em / 100)" : text
    let (outcome, isRelative) = context.guessing {
      do {
        return try syntax.parse(text)
      } catch var mismatch as Mismatch {
        mismatch.remedy = UnsupportedCSS.remedy(forValue: text, of: name) ?? mismatch.remedy
        throw mismatch
      }
    }
    guard isRelative else {
      let value = try outcome.get()
      return Declaration(name: name, set: { set(value, in: &$0) }, describe: { text })
    }
    // A calculation may be out of range only because of the guess.
    let guess =
      ["calc(", "min(", "max(", "clamp("].contains { text.contains($0) } ? try? outcome.get() : try outcome.get()
    var declaration = Declaration(name: name, set: { if let guess { set(guess, in: &$0) } }, describe: { text })
    declaration.recompute = { style in
      var own = CSSContext.current
      own.resolveURL = context.resolveURL
      do {
        set(try own.run { try syntax.parse(text) }, in: &style)
      } catch let mismatch as Mismatch {
        throw mismatch.error(for: name, text: text)
      }
    }
    return declaration
  }
}

extension Mismatch {
  func error(for name: String, text: String) -> RiffleError {
    .input("\(name) needs \(expected), not \((found ?? text).quoted)", remedy: remedy)
  }
}

extension Style {
  package mutating func apply(_ declaration: Declaration) {
    declaration.set(&self)
    // Whatever follows a relative value is applied again after it, since it may override a part of it.
    guard declaration.recompute != nil || !pending.isEmpty else { return }
    pending.append(
      PendingDeclaration(
        name: declaration.name, text: declaration.describe(), apply: declaration.recompute ?? declaration.set))
  }

  /// Works out every relative value. `context` has the parent's surroundings, and is left with this style's.
  package mutating func compute(in context: inout CSSContext) throws {
    func isInherited(_ declaration: PendingDeclaration) -> Bool {
      declaration.name == "fontSize" || declaration.name == "color"
    }
    let declarations = pending
    pending = []
    for declaration in declarations where isInherited(declaration) { try context.run { try declaration.apply(&self) } }
    if let size = text.fontSize { context.surroundings?.fontSize = size }
    if let color = text.color { context.surroundings?.color = color }
    for declaration in declarations where !isInherited(declaration) { try context.run { try declaration.apply(&self) } }
    appearance.computeLines(currentColor: context.surroundings?.color ?? .black)
  }

  fileprivate var needsComputing: Bool {
    guard pending.isEmpty else { return true }
    return !appearance.values.isEmpty && (appearance.unevenBorder != nil || appearance.outline != nil)
  }
}

extension View {
  /// The validated tree with every relative value worked out. `context` has the surroundings of its parent.
  package func computed(in context: CSSContext) throws -> View {
    // Layout leaves out a hidden child, but a view that fills a slot has no parent to do that.
    if !style.layout.values.isEmpty, style.layout.isHidden { return View().display(.none) }
    return needsComputing ? try computing(in: context) : self
  }

  private var needsComputing: Bool { style.needsComputing || children.contains(where: \.needsComputing) }

  private func computing(in context: CSSContext) throws -> View {
    var (view, context) = (self, context)
    try placingErrors { try view.style.compute(in: &context) }
    if case .box(let children) = content { view.content = .box(try children.map { try $0.computed(in: context) }) }
    return view
  }
}
