import RiffleCore
import RiffleViews

/// The tags that Riffle draws, and the style that Satori gives each.
enum ElementDefaults {
  typealias Declarations = [(name: String, value: String)]

  /// What the outermost element passes down, where Riffle's own defaults differ from the web's.
  static let inherited: Declarations = [("whiteSpace", "normal"), ("lineHeight", "normal"), ("wordBreak", "normal")]

  /// Those that may be a stretch of a paragraph.
  static let inlineTags: Set = ["span", "a", "b", "strong", "i", "em", "u", "s", "code", "kbd", "br"]

  static func declarations(of element: Element) throws -> Declarations {
    if let declarations = byTag[element.tag] { return declarations }
    let remedy =
      switch element.tag {
      case "style", "link": UnsupportedCSS.remedy(for: "stylesheet")
      case "ul", "ol", "li": UnsupportedCSS.remedy(for: "listStyle")
      case "table", "thead", "tbody", "tr", "td", "th": "Riffle has no tables, so use a column of rows"
      case "path", "circle", "rect", "g", "line", "polygon", "polyline", "ellipse": "put it inside an `svg`"
      default: element.tag.suggestion(from: byTag.keys.sorted())
      }
    throw RiffleError.input(
      "Riffle cannot draw the element \(element.tag.quoted)", remedy: remedy, at: element.location)
  }

  private static let byTag: [String: Declarations] = {
    func heading(size: Double, margin: Double) -> Declarations {
      [("fontSize", "\(size)em"), ("fontWeight", "bold"), ("marginBlock", "\(margin)em")]
    }
    let groups: [([String], Declarations)] = [
      (["div", "span", "a", "br", "svg", "main", "section", "article", "header", "footer", "nav", "aside"], []),
      (["img"], []), (["p"], [("marginBlock", "1em")]), (["blockquote"], [("margin", "1em 40px")]),
      (["h1"], heading(size: 2, margin: 0.67)), (["h2"], heading(size: 1.5, margin: 0.83)),
      (["h3"], heading(size: 1.17, margin: 1)), (["h4"], heading(size: 1, margin: 1.33)),
      (["h5"], heading(size: 0.83, margin: 1.67)), (["h6"], heading(size: 0.67, margin: 2.33)),
      (["b", "strong"], [("fontWeight", "bold")]), (["i", "em"], [("fontStyle", "italic")]),
      (["u"], [("textDecorationLine", "underline")]), (["s"], [("textDecorationLine", "line-through")]),
      (["code", "kbd"], [("fontFamily", "monospace")]),
      (["pre"], [("fontFamily", "monospace"), ("whiteSpace", "pre"), ("marginBlock", "1em")]),
      (["mark"], [("backgroundColor", "yellow"), ("color", "black")]),
      (["small"], [("fontSize", "0.8333em")]), (["big"], [("fontSize", "1.2em")]),
      (["center"], [("textAlign", "center")]), (["hr"], [("margin", "0.5em auto"), ("borderWidth", "1px")]),
    ]
    return Dictionary(groups.flatMap { tags, declarations in tags.map { ($0, declarations) } }) { first, _ in first }
  }()
}
