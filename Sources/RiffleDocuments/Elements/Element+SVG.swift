import RiffleCore
import RiffleSyntax

extension Element {
  /// What the `style` of an `svg` may have for the drawing, and not for its box.
  static func isSVGPaint(_ property: String) -> Bool { property.hasPrefix("fill") || property.hasPrefix("stroke") }

  /// An `svg` element as XML. Its `style` and its `tw` are left to the view, but for fills and strokes.
  func svgMarkup(isOutermost: Bool = true) throws -> String {
    let name = try Self.checked(tag, at: location)
    var attributes: [String: String] = [:]
    for prop in props where !["children", "style", "key", "ref"].contains(prop.key) {
      if prop.key == "tw", isOutermost { continue }
      guard prop.key != "tw", prop.key != "dangerouslySetInnerHTML" else {
        throw RiffleError.input(
          "Riffle cannot draw \(prop.key) inside an svg", remedy: "use attributes and child elements", at: prop.location
        )
      }
      attributes[try Self.checked(Self.attributeName(prop.key), at: prop.location)] = try Self.text(of: prop)
    }
    let style = try declarations().filter { !isOutermost || Self.isSVGPaint($0.name) }.map { name, value, _ in
      let needsUnit = ["fontSize", "letterSpacing", "wordSpacing"].contains(name) && Double(decimal: value) != nil
      return "\(Self.hyphenated(name)):\(value)\(needsUnit ? "px" : "")"
    }
    if !style.isEmpty { attributes["style"] = style.joined(separator: ";") }
    let content = try children().map { child in
      switch child {
      case .text(let text, _): text.xmlEscaped
      case .element(let element): try element.svgMarkup(isOutermost: false)
      }
    }
    let written = attributes.sorted(by: <).map { " \($0.key)=\"\($0.value.xmlEscaped)\"" }
    return "<\(name)\(written.joined())>\(content.joined())</\(name)>"
  }

  /// A name cannot be escaped, so one that could end its tag is refused.
  private static func checked(_ name: String, at location: FileLocation) throws -> String {
    guard name.utf8.first?.isLetter == true,
      name.utf8.allSatisfy({ $0.isLetter || $0.isDigit || "-:_".utf8.contains($0) })
    else {
      throw RiffleError.input("\(name.quoted) is not a name in SVG", remedy: "correct or remove it", at: location)
    }
    return name
  }

  /// React writes every attribute in camel case, and SVG only some.
  private static func attributeName(_ prop: String) -> String {
    if prop == "className" { return "class" }
    if prop == "viewbox" { return "viewBox" }
    guard !camelCaseAttributes.contains(prop) else { return prop }
    let name = hyphenated(prop)
    guard let space = ["xlink-", "xmlns-", "xml-"].first(where: name.hasPrefix) else { return name }
    return space.dropLast() + ":" + name.dropFirst(space.count)
  }

  private static func hyphenated(_ name: String) -> String {
    String(bytes: name.utf8.flatMap { $0.isLetter && $0 < UInt8(ascii: "a") ? [UInt8(ascii: "-"), $0 | 0x20] : [$0] })
  }

  private static let camelCaseAttributes = Set(
    """
    baseFrequency baseProfile clipPathUnits diffuseConstant edgeMode filterUnits gradientTransform gradientUnits \
    kernelMatrix kernelUnitLength lengthAdjust limitingConeAngle markerHeight markerUnits markerWidth maskContentUnits \
    maskUnits numOctaves pathLength patternContentUnits patternTransform patternUnits pointsAtX pointsAtY pointsAtZ \
    preserveAlpha preserveAspectRatio primitiveUnits refX refY requiredExtensions specularConstant specularExponent \
    spreadMethod startOffset stdDeviation stitchTiles surfaceScale systemLanguage tableValues targetX targetY \
    textLength viewBox xChannelSelector yChannelSelector
    """.words)
}
