import RiffleCore
import RiffleScene
import RiffleSyntax
import RiffleViews

/// A view whose keys are being applied. Its content is put together last.
struct ViewDraft: Sendable {
  var view = View()
  var text: Text?
  var image: Image?
  var canvasSize = Size.zero
  var footerHeight = Card().footerHeight
  var footerIsOpaque: Bool?

  var finished: View {
    var finished = view
    if let text { finished.content = .text(text) } else if let image { finished.content = .image(image) }
    return finished
  }
}

/// The keys of a view.
enum ViewKeys {
  static let table = makeTable(.common).falling(backTo: { fullTable })
  static let fullTable = makeTable(.all)

  private static func makeTable(_ style: StyleKeys) -> KeyTable<ViewDraft> {
    let placement = style.keys(in: .placement).map { $0.within(\ViewDraft.view.style) }
    return KeyTable("a view", hints: hints, unplaced(style) + placement)
  }

  /// All but those that size and place a view.
  static func unplaced(_ style: StyleKeys) -> [Key<ViewDraft>] {
    let styles = CSSKeys.keys(forCard: false) + style.keys(in: .padding, .flow, .paint, .text)
    return content + TemplateKeys.view + textOnly + imageOnly + styles.map { $0.within(\ViewDraft.view.style) }
  }

  static let hints = [
    "cornerRadius": "use `borderRadius`", "src": "use `image`", "font": "use `fontFamily` and `fontSize`",
    "x": "use `left`", "y": "use `top`",
  ]

  private static let content: [Key<ViewDraft>] = [
    Key("text", "The text to draw.", Reader<[Text.Span]>.plainText) { $0.text?.spans = $1 },
    Key("image", "A path, a data: URI or an allowed URL.", Scalar.path.reader) { $0.image?.source = $1 },
    Key("children", "The views inside this box.", Reader<[View]>.children) { $0.view.content = .box($1) },
    .element, .svg,
    Key("id", optional: \.view.id, .text, "The name that inspect, warnings and reports know the view by."),
  ]

  private static let textOnly = TemplateKeys.text + ownText

  private static let ownText: [Key<ViewDraft>] = [
    Key("maxLines", "The most lines; the rest ends in an ellipsis.", Scalar.lineCount.reader) {
      $0.text?.maxLines = $1
    },
    Key("minFontSize", "The smallest size that the text may shrink to, to fit its box.", Scalar.fontSize.reader) {
      $0.text?.minFontSize = $1
    },
    Key("markup", "Whether the text has tags: <b>, <i>, <u>, <s>, <span>, <img>, <br>.", Scalar.flag.reader) { _, _ in
    },
  ]

  private static let imageOnly: [Key<ViewDraft>] = [
    Key("fit", "How the picture meets its box. Default cover.", Scalar<Image.Fit>.choice.reader) { $0.image?.fit = $1 },
    Key("focus", "The point that cover keeps in view: [x, y], each from 0 to 1.", focus) { $0.image?.focus = $1 },
    Key("fallback", "The picture to draw when the image is empty or cannot be read.", Scalar.path.reader) {
      $0.image?.fallback = $1.isEmpty ? nil : $1
    },
  ]

  private static let focus = Scalar.fraction.several(2...2, like: "[0.5, 0.3]").map { Point(x: $0[0], y: $0[1]) }

  /// Reads a view with the keys of `table`. The value is nil where its `if` drops it.
  ///
  /// `slotKeys` size the slot that the view fills, as a footer's `height` does.
  static func reader(_ table: KeyTable<ViewDraft>, slotKeys: Set<String> = []) -> Reader<ViewDraft?> {
    Reader(schema: table.schema) { node, compiler in
      try compiler.templatedView(node) { node in
        compiler.viewCount += 1
        compiler.viewDepth += 1
        defer { compiler.viewDepth -= 1 }
        try compiler.checkViewLimits(depth: compiler.viewDepth)

        if compiler.viewDepth == 1 { checkSlot(node, except: slotKeys, by: compiler) }
        return try draft(of: node, table: table, by: compiler)
      }
    }
  }

  private static func draft(of node: Node, table: KeyTable<ViewDraft>, by compiler: Compiler)
    throws -> Resolved<ViewDraft>
  {
    checkKinds(of: node, by: compiler)
    var start = ViewDraft(text: node["text"].map { _ in Text("") }, image: node["image"].map { _ in Image("") })
    start.view.location = node.location
    var edits = try table.edits(in: node, by: compiler)
    if let flag = node["markup"], let text = node["text"] {
      // `text` is first in every table, and its edit was made as if it had no tags.
      edits[0] = try markedUp(text, if: Scalar.flag.reader.read(flag, compiler), else: edits[0], by: compiler)
    }
    return try .editing(start, with: edits)
  }

  private static func markedUp(
    _ text: Node, if flag: Resolved<Bool>, else plain: Edit<ViewDraft>, by compiler: Compiler
  )
    throws -> Edit<ViewDraft>
  {
    if flag.constant == false { return plain }
    let spans = compiler.attempt(at: text.location) {
      try compiler.reading("text") { try Reader.markup.read(text, compiler) }
    }
    guard let spans else { throw Compiler.Abandoned() }
    return Edit(isConstant: flag.constant != nil && spans.constant != nil) { draft, row in
      if try flag.value(for: row) {
        draft.text?.spans = try spans.value(for: row)
      } else {
        try plain.apply(&draft, row)
      }
    }
  }

  private static func checkSlot(_ node: Node, except slotKeys: Set<String>, by compiler: Compiler) {
    let idle = Set(StyleKeys.covering(node).names(in: .placement)).subtracting(slotKeys)
    for member in node.members ?? [] where idle.contains(member.key) {
      compiler.warn(
        "\(member.key) does nothing on a view that fills its slot",
        remedy: "put the view in a box, as in {children: [...]}, to size or place it", at: member.location)
    }
  }

  /// Reports keys that contradict each other, or that do nothing on this kind of view.
  private static func checkKinds(of node: Node, by compiler: Compiler) {
    let members = node.members ?? []
    let kinds = members.filter { ["text", "image", "qr", "svg", "element", "children"].contains($0.key) }
    guard kinds.count < 2 else {
      return compiler.report(
        Diagnostic(
          .error, "a view cannot have both \(kinds[0].key) and \(kinds[1].key)",
          remedy: "make each a child of one box; `position: absolute` lays one over another", at: kinds[1].location))
    }
    let kind =
      kinds.first.map { ["qr": "image", "svg": "image", "element": "children"][$0.key] ?? $0.key } ?? "children"
    // These can draw a picture in `currentColor`.
    let usesColor = members.contains { $0.key == "svg" || $0.key == "tint" }
    let suitedKinds = table.hasEveryKey(of: node) ? commonSuitedKinds : allSuitedKinds
    for member in members where !(usesColor && member.key == "color") {
      guard let (suited, remedy) = suitedKinds[member.key], !suited.contains(kind) else { continue }
      let subject = kind == "text" ? "a text" : kind == "image" ? "an image" : "a box"
      compiler.warn("\(member.key) does nothing on \(subject)", remedy: remedy, at: member.location)
    }
  }

  private static let commonSuitedKinds = suitedKinds(.common, forImages: [])
  private static let allSuitedKinds = suitedKinds(.all, forImages: ImageProperties.imageOnly.map { $0.name })

  private static func suitedKinds(_ style: StyleKeys, forImages: [String]) -> [String: (
    kinds: [String], remedy: String
  )] {
    let groups: [(names: [String], kinds: [String], remedy: String)] = [
      (textOnly.map(\.name), ["text"], "move it to the view that has the `text`"),
      (
        imageOnly.map(\.name) + forImages, ["image"],
        "move it to the view that has the `image`"
      ),
      (
        style.names(in: .flow), ["children"],
        "it lays out children, so move it to a box around this view"
      ),
      (
        ["flexDirection", "flexFlow", "justifyContent", "alignItems"], ["text", "children"],
        "use `fit` and `focus` to place an image"
      ),
      (style.names(in: .text), ["text", "children"], "it is for text, so remove it"),
    ]
    return Dictionary(groups.flatMap { group in group.names.map { ($0, (group.kinds, group.remedy)) } }) { $1 }
  }
}

extension Reader<View?> {
  static let view = named("view") { anyView }
  private static let anyView = ViewKeys.reader(ViewKeys.table).map { $0?.finished }
}
