import RiffleCore
import RiffleSyntax
import RiffleViews

/// Turns an element into views, with Satori's defaults. Its strings hold no placeholders.
struct ElementReader {
  /// An element's style from all its sources, with the CSS that it was read from.
  private struct OwnStyle {
    var style = Style()
    var css: ElementDefaults.Declarations = []
    var hasBreakpoints = false

    mutating func apply(_ name: String, _ value: String) throws {
      guard let declaration = try StyleText.declaration(name, value) else { return }
      style.apply(declaration)
      css.append((try StyleText.property(named: name).name, value))
    }

    func has(_ names: String...) -> Bool { css.contains { names.contains($0.name) } }

    /// Whether it asks for its children to be flex items, which they are anyway unless they mix text and tags.
    var saysFlex: Bool {
      guard let display = css.last(where: { $0.name == "display" }) else {
        return has("flexDirection", "flexFlow", "flexWrap", "gap", "columnGap")
      }
      return display.value.hasSuffix("flex")
    }

    var saysBlock: Bool { !saysFlex && has("display") }
  }

  private let compiler: Compiler

  /// They say nothing about the picture.
  private static let idleProps = ["key", "ref", "alt", "title", "role", "href", "target", "rel", "loading", "decoding"]

  static func view(of node: Node, by compiler: Compiler) throws -> View {
    try compiler.cssContext(mayNameFiles: true).run {
      try ElementReader(compiler: compiler).view(of: Element(node), depth: compiler.viewDepth, isOutermost: true)
    }
  }

  private func view(of element: Element, depth: Int, isOutermost: Bool = false) throws -> View {
    try count(depth: depth, isNew: !isOutermost)
    let own = compiler.attempt(at: element.location) { try style(of: element, isOutermost: isOutermost) }
    // The children's faults are worth reporting even when the element has one.
    let content = try content(of: element, style: own, depth: depth)
    guard let own else { throw Compiler.Abandoned() }
    var view = View(content)
    (view.style, view.id, view.location) = (own.style, element["id"]?.text, element.location)
    let holdsText = view.children.contains { if case .text = $0.content { true } else { false } }
    if holdsText, !own.has("flexShrink", "flex") { view.layout.flexShrink = 1 }
    view.layout.sizesAsSatori = !holdsText
    if element.tag == "img", !own.has("width", "height") { view.layout.width = .percent(100) }
    return view
  }

  private func count(depth: Int, isNew: Bool = true) throws {
    if isNew { compiler.viewCount += 1 }
    try compiler.checkViewLimits(depth: depth)
  }

  /// From the weakest: the tag's defaults, the attributes, `tw` and `style`.
  private func style(of element: Element, isOutermost: Bool = false) throws -> OwnStyle {
    var own = OwnStyle()
    (own.style.layout.flexDirection, own.style.layout.flexShrink) = (.row, 0)
    if isOutermost { own.style.text.usesBrowserMetrics = true }
    for (name, value) in try (isOutermost ? ElementDefaults.inherited : []) + ElementDefaults.declarations(of: element)
    {
      try own.apply(name, value)
    }
    let isPicture = element.tag == "img" || element.tag == "svg"
    _ = try compiler.each(element.props, at: \.location) { prop in
      switch prop.key {
      case "children", "style", "tw", "id": break
      case "width" where isPicture, "height" where isPicture, "lang": try own.apply(prop.key, Element.text(of: prop))
      case "dir": try own.apply("direction", Element.text(of: prop))
      case "src" where element.tag == "img": break
      case let name where Self.idleProps.contains(name) || name.hasPrefix("data-") || name.hasPrefix("aria-"): break
      case _ where element.tag == "svg": break
      default: throw Self.unknown(prop, of: element)
      }
    }
    let classes = element.props.filter { $0.key == "tw" && !$0.value.isBoolean }
    for tailwind in try compiler.each(classes, at: \.value.location, { try Tailwind(Element.text(of: $0)) }) {
      tailwind.apply(to: &own.style)
      own.css += tailwind.allEntries.map { ($0.name, $0.value) }
      own.hasBreakpoints = tailwind.hasBreakpoints
    }
    let declarations = try element.declarations().filter { element.tag != "svg" || !Element.isSVGPaint($0.name) }
    try compiler.checkDeclarationCount(declarations.count)
    _ = try compiler.each(declarations, at: \.location) { try own.apply($0.name, $0.value) }
    return own
  }

  private static func unknown(_ prop: Node.Member, of element: Element) -> RiffleError {
    let remedy =
      prop.key == "className" || prop.key == "class"
      ? "Riffle has no stylesheets: rename it `tw` if these are Tailwind's classes, or else use `style`"
      : prop.key == "dangerouslySetInnerHTML"
        ? "Riffle reads no HTML, so give elements as `children`"
        : prop.key.nearest(in: ["children", "style", "src"]).map { "did you mean \($0.quoted)?" }
          ?? "put it under `style` if it is CSS, or else remove it"
    return .input("Riffle cannot draw the prop \(prop.key.quoted) of \(element.tag.quoted)", remedy: remedy)
  }

  private func content(of element: Element, style: OwnStyle?, depth: Int) throws -> View.Content {
    switch element.tag {
    case "svg": return .image(try Image(svg: element.svgMarkup()))
    case "img":
      guard let source = element["src"]?.text?.trimmed, !source.isEmpty else {
        throw RiffleError.input(
          "img needs text as its src", remedy: "give a path, a data: URI or an allowed URL", at: element.location)
      }
      return .image(Image(CSSContext.current.resolveURL?(source) ?? source, fit: .fill))
    default:
      let items = try items(of: element, style: style)
      return .box(try compiler.each(items, at: \.location) { try view(of: $0, depth: depth + 1) })
    }
  }

  private func view(of item: Item, depth: Int) throws -> View {
    switch item {
    case .box(let element): return try view(of: element, depth: depth)
    case .paragraph(let spans, let location):
      try count(depth: depth)
      var view = View(.text(Text(spans: spans)))
      view.location = location
      return view
    }
  }
}

// Text and the tags within it.
extension ElementReader {
  /// A flex item.
  fileprivate enum Item {
    case paragraph([Text.Span], at: FileLocation)
    case box(Element)

    var location: FileLocation {
      switch self {
      case .paragraph(_, let location): location
      case .box(let element): element.location
      }
    }
  }

  /// As in CSS, each run of text among flex items is an item too. `style` is nil if it has a fault.
  private func items(of element: Element, style: OwnStyle?) throws -> [Item] {
    let (children, plain) = (try element.children(), Text.Span(.string("")))
    let hasText = children.contains { if case .text(let text, _) = $0 { !text.isCollapsible } else { false } }
    let hasTags = children.contains { if case .element(let child) = $0 { child.tag != "br" } else { false } }
    if hasTags, let style, style.saysBlock || (hasText && !style.saysFlex) {
      if let spans = try spans(of: children, from: plain) { return [.paragraph(spans, at: element.location)] }
      guard !hasText || (element.tag != "div" && !style.saysBlock) else {
        throw RiffleError.input(
          "this \(element.tag) mixes text with boxes, and Riffle has no inline layout of boxes",
          remedy: "give it `display: flex`; a tag inside a paragraph may set only a font, a colour and a line",
          at: element.location)
      }
    }
    var (items, run, start) = ([Item](), [Text.Span](), FileLocation?.none)
    func endRun() {
      if run.contains(where: \.isLineBreak) || !Text(spans: run).string.isCollapsible {
        items.append(.paragraph(run, at: start ?? element.location))
      }
      (run, start) = ([], nil)
    }
    for child in children {
      switch child {
      case .text(let text, let location): (run, start) = (run + [Text.Span(.string(text))], start ?? location)
      case .element(let child) where child.tag == "br": if hasText { run.append(plain.asLineBreak) }
      case .element(let child):
        endRun()
        items.append(.box(child))
      }
    }
    endRun()
    return items
  }

  /// Nil if any of `children` needs a box.
  private func spans(of children: [Element.Child], from outer: Text.Span) throws -> [Text.Span]? {
    var all: [Text.Span] = []
    for child in children {
      switch child {
      case .text(let text, _):
        all.append(outer)
        all[all.count - 1].content = .string(text)
      case .element(let element) where element.tag == "br": all.append(outer.asLineBreak)
      case .element(let element):
        guard ElementDefaults.inlineTags.contains(element.tag), case let own = try style(of: element),
          !own.hasBreakpoints, let span = outer.applying(own.css),
          let inner = try spans(of: element.children(), from: span)
        else { return nil }
        all += inner
      }
    }
    return all
  }
}

extension Text.Span {
  /// Nil if a span cannot hold one of `declarations`.
  fileprivate func applying(_ declarations: ElementDefaults.Declarations) -> Self? {
    var span = self
    do {
      for (name, value) in declarations {
        switch (name, value) {
        case ("color", _): span.color = try Scalar.color.parse(value)
        case ("fontWeight", _): span.fontWeight = try Scalar.fontWeight.parse(value)
        case ("fontSize", _): span.fontSize = try Scalar.fontSize.parse(value)
        case ("fontFamily", _): span.fontFamily = value
        case ("fontStyle", "italic"): span.isItalic = true
        case ("textDecoration", "underline"), ("textDecorationLine", "underline"): span.isUnderlined = true
        case ("textDecoration", "line-through"), ("textDecorationLine", "line-through"): span.isStruckThrough = true
        default: return nil
        }
      }
    } catch {
      // The value is relative to the paragraph, and only a view can wait for that.
      return nil
    }
    return span
  }
}

extension String {
  /// Whether it is only the white space that HTML drops between boxes.
  fileprivate var isCollapsible: Bool { utf8.allSatisfy { $0 <= .space } }
}
