import RiffleCore
import RiffleSyntax

/// Rewrites what librsvg would draw otherwise than a browser, in terms that it draws rightly, and names the rest.
///
/// It works out the CSS cascade itself, so a rewritten document has a `style` on each element and no style sheet.
final class SVGRewriter {
  let root: SVGElement
  let context: PreparedSVG.Context
  let budget: WorkBudget
  var findings = PreparedSVG.Findings()
  /// Until this is set, the original bytes will do.
  var isChanged = false
  /// The pixels of the embedded pictures so far.
  var embeddedPixels = 0
  /// Filters that stand for CSS functions, which go at the end of the document.
  var addedFilters: [SVGElement] = []
  private(set) lazy var shaper = SVGTextShaper()
  private(set) var embeddedFonts = Set<String>()
  private var byID: [String: SVGElement] = [:]
  /// The elements that the one in hand is inside.
  private(set) var ancestors: [SVGElement] = []

  init(_ root: SVGElement, byteCount: Int, context: PreparedSVG.Context) {
    (self.root, self.context) = (root, context)
    budget = WorkBudget(forDocumentOf: byteCount, cancellation: context.cancellation)
  }

  /// The new document, or nil if nothing needed rewriting.
  func rewrite() throws -> [UInt8]? {
    var initial = SVGStyle()
    initial.screen = naturalSize(style: initial)
    let sheet = StyleSheet(in: root, size: initial.screen)
    isChanged = try sheet.apply(to: root, budget: budget)
    embeddedFonts = sheet.fontFamilies
    sheet.unsupported.forEach(warn)
    // A `use` copies its target as it was written, so each id keeps the element from before any rewriting.
    let original = root.all.contains { $0.kind == "use" } ? root.copy() : root
    for element in original.all.reversed() { if let id = element["id"] { byID[id] = element } }
    try visit(root, inheriting: initial)
    root.children += addedFilters
    guard isChanged else { return nil }
    if root.name != "svg", root["xmlns"] == nil { root["xmlns"] = "http://www.w3.org/2000/svg" }
    var output: [UInt8] = []
    root.write(to: &output)
    return output
  }

  func warn(of feature: String) {
    if findings.unsupported.count < 20, !findings.unsupported.contains(feature) { findings.unsupported.append(feature) }
  }

  func note(_ clause: String) {
    if findings.notes.count < 20, !findings.notes.contains(clause) { findings.notes.append(clause) }
  }

  /// The element that `#id` or `url(#id)` names.
  func element(at reference: String?) -> SVGElement? {
    guard let reference = reference?.trimmed else { return nil }
    let target = reference.hasPrefix("url(") ? CSSText(reference).calls[0].arguments.unquoted : reference
    return target.hasPrefix("#") ? byID[String(target.dropFirst())] : nil
  }

  /// An id that the document does not have, which from now on names `element`.
  func register(_ element: SVGElement) -> String {
    var id = "riffle-\(byID.count)"
    while byID[id] != nil { id += "-" }
    byID[id] = element
    return id
  }

  /// An element's style, once its variables and colours have been rewritten.
  func resolve(_ element: SVGElement, inheriting parent: SVGStyle) throws -> SVGStyle {
    var style = parent
    try rewriteValues(of: element, style: &style)
    style.inherit(from: element)
    if !style.hasOwnFontSize, element !== root, element.measuresInEms { giveDefaultFontSize() }
    return style
  }

  /// librsvg's default font size is 12 px, and a browser's is 16.
  func giveDefaultFontSize() {
    if root.value("font-size") == nil { (root["font-size"], isChanged) = ("16", true) }
  }

  private func visit(_ element: SVGElement, inheriting parent: SVGStyle) throws {
    guard !element.kind.isEmpty, element.kind != "metadata" else { return }
    guard ancestors.count <= 2 * SVGOutline.deepest else { throw WorkBudget.Exhausted() }
    var style = try resolve(element, inheriting: parent)
    // What is hidden draws nothing wrongly, unless something else refers to a part of it.
    let (isHidden, earlier) = (element.value("display") == "none", findings)
    defer { if isHidden { findings = earlier } }
    if element === root { sizeRoot(style: style) }
    let outer = style
    if element.kind == "svg" || element.kind == "symbol" { style.viewport = viewport(of: element, style: style) }
    chooseChildren(of: element)
    reportUnsupported(in: element, style: style)
    switch element.kind {
    case "style": element.children = []
    case "use": try rewriteUse(element)
    case "image", "feImage": try rewritePicture(element, style: style)
    case "text": try rewriteText(element, style: style)
    default: try rewriteShape(element, style: style)
    }
    ancestors.append(element)
    if !["text", "foreignObject"].contains(element.kind), element[Self.outlinedText] == nil {
      for child in element.children { try visit(child, inheriting: style) }
    }
    ancestors.removeLast()
    if element.kind == "filter" { expandDropShadows(in: element) }
    try rewriteFilterFunctions(of: element)
    if element === root { return try decorateRoot(style: style) }
    try rewriteTransform(of: element, style: outer)
    rewriteNestedClips(of: element)
  }

  /// Marks a group that stands for a `text` element.
  static let outlinedText = "data-outlined-text"

  /// Settles `systemLanguage` for English, since librsvg would follow the locale.
  func chooseChildren(of element: SVGElement) {
    element.children.removeAll { child in
      guard let languages = child["systemLanguage"] else { return false }
      (child["systemLanguage"], isChanged) = (nil, true)
      return !languages.lowercased().listItems.contains { $0 == "en" || $0.hasPrefix("en-") }
    }
  }

  private func rewriteUse(_ use: SVGElement) throws {
    guard let target = element(at: use.link) else { return }
    for side in ["width", "height"] where target.kind == "symbol" && use[side] == nil && target[side] != nil {
      (use[side], isChanged) = (target[side], true)
    }
    let parts = target.all
    try budget.spend(20 * parts.count)
    func dependsOnPlace(_ part: SVGElement) -> Bool {
      part.kind == "text" || part.kind == "use"
        || (part.declarations.map(\.value) + [part["fill"], part["stroke"]].compactMap { $0 })
          .contains { $0.contains("var(") }
    }
    let id = target["id"]
    guard parts.contains(where: dependsOnPlace), !ancestors.contains(where: { ($0[Self.copyOf] ?? $0["id"]) == id })
    else { return }
    // The children of a `use` are not drawn, so it can hold a copy of its own, which inherits from it.
    let copy = target.copy()
    for part in copy.all {
      try budget.spend(part.attributes.reduce(200 + (part.text?.utf8.count ?? 0)) { $0 + $1.value.utf8.count })
      part["id"] = nil
    }
    let copyID = register(target)
    (copy["id"], copy[Self.copyOf], use.link, use.children) = (copyID, id, "#" + copyID, [copy])
  }

  private static let copyOf = "data-copy-of"
}
