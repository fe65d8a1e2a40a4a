import RiffleCore
import RiffleSystem

/// An element of an SVG document that is being rewritten, or a piece of its text.
final class SVGElement {
  /// As written, with its prefix.
  private(set) var name: String
  /// The name without its prefix. It is empty for an element that is not SVG's, and for text.
  private(set) var kind: String
  var attributes: [(name: String, value: String)]
  /// What its `style` and the style sheets say, with the weakest first.
  var declarations: [CSSDeclaration] = []
  var children: [SVGElement] = []
  /// Nil for an element.
  private(set) var text: String?

  private static let holdersOfText: Set = ["text", "tspan", "textPath", "a", "style", "flowPara", "flowSpan"]

  init(_ kind: String, _ attributes: KeyValuePairs<String, String> = [:], children: [SVGElement] = []) {
    (name, self.kind, self.children) = (kind, kind, children)
    self.attributes = attributes.map { ($0.key, $0.value) }
  }

  /// Reads a document, and returns its root.
  static func parse(_ bytes: [UInt8]) throws -> SVGElement {
    let reader = XMLReader(bytes)
    var open = [SVGElement("")]
    while let event = try reader.next() {
      let parent = open[open.count - 1]
      switch event {
      case .start(let tag):
        guard open.count <= SVGOutline.deepest + 1 else { throw SVGOutline.tooDeep }
        let element = SVGElement(String(tag.localName))
        (element.name, element.attributes) = (tag.name, tag.attributes)
        let prefix = tag.name.dropLast(tag.localName.count)
        if open.count > 1, !prefix.isEmpty, prefix != "svg:", open[1].name != prefix + "svg" { element.kind = "" }
        parent.children.append(element)
        open.append(element)
      case .end: open.removeLast()
      case .text(let piece):
        guard holdersOfText.contains(parent.kind) else { continue }
        if parent.children.last?.text == nil { parent.children.append(SVGElement(text: "")) }
        parent.children[parent.children.count - 1].text?.append(piece)
      }
    }
    return open[0].children[0]
  }

  private convenience init(text: String) {
    self.init("")
    self.text = text
  }

  subscript(attribute: String) -> String? {
    get { attributes.first { $0.name == attribute }?.value }
    set {
      attributes.removeAll { $0.name == attribute }
      if let newValue { attributes.append((attribute, newValue)) }
    }
  }

  /// Its `href`, or else its `xlink:href`.
  var link: String? {
    get { self["href"] ?? attributes.first { $0.name.hasSuffix(":href") }?.value }
    set {
      attributes.removeAll { $0.name.hasSuffix(":href") }
      self["href"] = newValue
    }
  }

  /// What CSS gives a property.
  func declared(_ property: String) -> String? { declarations.last { $0.property == property }?.value }

  /// What CSS gives a property, or else the attribute of that name.
  func value(_ property: String) -> String? { declared(property) ?? self[property] }

  /// Gives a property as an attribute, which nothing overrides.
  func set(_ property: String, to value: String?) {
    declarations.removeAll { $0.property == property }
    self[property] = value
  }

  func rename(to kind: String) { (name, self.kind) = (kind, kind) }

  /// A copy of it and of all that is in it.
  func copy() -> SVGElement {
    let copy = SVGElement(kind, children: children.map { $0.copy() })
    (copy.name, copy.attributes, copy.declarations, copy.text) = (name, attributes, declarations, text)
    return copy
  }

  /// It and all that is in it, in the document's order.
  var all: [SVGElement] {
    var (found, waiting) = ([SVGElement](), [self])
    while let element = waiting.popLast() {
      found.append(element)
      waiting += element.children.reversed()
    }
    return found
  }

  /// Writes it as XML, with its declarations as its `style`.
  func write(to output: inout [UInt8]) {
    if let text { return Self.escape(text, to: &output) }
    output += "<\(name)".utf8
    let style = declarations.map { "\($0.property):\($0.value)" }.joined(separator: ";")
    for (name, value) in attributes.filter({ $0.name != "style" }) + (style.isEmpty ? [] : [("style", style)]) {
      output += " \(name)=\"".utf8
      Self.escape(value, to: &output)
      output += "\"".utf8
    }
    output += ">".utf8
    for child in children { child.write(to: &output) }
    output += "</\(name)>".utf8
  }

  private static func escape(_ text: String, to output: inout [UInt8]) {
    for byte in text.utf8 {
      switch byte {
      case 9, 10, 13, UInt8(ascii: "&"), UInt8(ascii: "<"), UInt8(ascii: ">"), UInt8(ascii: "\""):
        output += "&#\(byte);".utf8
      default: output.append(byte)
      }
    }
  }
}
