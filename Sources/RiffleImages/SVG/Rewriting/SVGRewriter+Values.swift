import RiffleCore
import RiffleSyntax

/// Variables, colours and units that librsvg does not know.
extension SVGRewriter {
  /// A `var()` that has no value and no fallback, which makes its property count as not given.
  private struct Undefined: Error {}

  private static let colorFunctions: Set = ["oklch", "oklab", "lab", "lch", "hwb", "color", "color-mix"]
  private static let presentationAttributes: Set = [
    "fill", "stroke", "color", "stop-color", "flood-color", "lighting-color", "opacity", "fill-opacity",
    "stroke-opacity", "stop-opacity", "flood-opacity", "stroke-width", "stroke-dasharray", "stroke-dashoffset",
    "font-size", "font-family", "font-weight", "letter-spacing", "filter", "x", "y", "dx", "dy", "width", "height",
    "cx",
    "cy", "r", "rx", "ry",
  ]

  /// Rewrites an element's values, and adds its variables to `style`.
  func rewriteValues(of element: SVGElement, style: inout SVGStyle) throws {
    let variables = element.declarations.filter { $0.property.hasPrefix("--") }
    for variable in variables { style.define(variable.property, as: variable.value) }
    // A variable is worked out where it is defined, and what is inside inherits the result.
    for variable in variables where variable.value.contains("var(") {
      style.define(variable.property, as: try substitute(style[variable.property] ?? "", style: style))
    }
    func needsLook(_ value: String) -> Bool {
      value.utf8.contains(UInt8(ascii: "(")) || value.hasSuffix("rem") || value.isInWindowUnits
    }
    func rewrite(_ value: String) throws -> String? {
      let substituted = try substitute(value, style: style)
      let result = try substituted.map {
        try convert($0, color: element.value("color") ?? style["color"], style: style)
      }
      if result != value { isChanged = true }
      return result
    }
    for (property, initial) in [("fill", "black"), ("stroke", "none")] {
      guard let keyword = element.declared(property), keyword == "unset" || keyword == "initial" else { continue }
      element.set(property, to: keyword == "unset" ? nil : initial)
      isChanged = true
    }
    for (name, value) in element.attributes where Self.presentationAttributes.contains(name) && needsLook(value) {
      if element === root, value.isInWindowUnits, name == "width" || name == "height" { continue }
      element[name] = try rewrite(value)
    }
    guard element.declarations.contains(where: { needsLook($0.value) }) else { return }
    var declarations: [CSSDeclaration] = []
    for var declaration in element.declarations where !declaration.property.hasPrefix("--") {
      if let value = needsLook(declaration.value) ? try rewrite(declaration.value) : declaration.value {
        declaration.value = value
        declarations.append(declaration)
      } else {
        declarations.removeAll { $0.property == declaration.property }
        element[declaration.property] = nil
      }
    }
    element.declarations = declarations
  }

  /// The value with its variables filled in, or nil if one is not defined.
  private func substitute(_ value: String, style: SVGStyle) throws -> String? {
    func expand(_ value: String, depth: Int) throws -> String {
      try budget.spend(100 + 10 * value.utf8.count)
      guard value.contains("var(") else { return value }
      guard depth < 20 else { throw Undefined() }
      return try CSSText(value).replacingCalls { name, arguments in
        guard name == "var" else { return "\(name)(\(try expand(arguments, depth: depth + 1)))" }
        let parts = CSSText(arguments).commaSeparated
        guard let text = style[parts[0]] ?? (parts.count > 1 ? parts.dropFirst().joined(separator: ",") : nil) else {
          throw Undefined()
        }
        return try expand(text, depth: depth + 1)
      }
    }
    do {
      return try expand(value, depth: 0)
    } catch is Undefined {
      return nil
    }
  }

  private func convert(_ value: String, color: String?, style: SVGStyle, depth: Int = 0) throws -> String {
    if value.hasSuffix("rem") || value.isInWindowUnits, let length = style.length(value) { return "\(length.plain)px" }
    guard depth < 8, !value.hasPrefix("url(#") || value.last != ")" || value.contains(" ") else { return value }
    try budget.spend(10 * value.utf8.count)
    return try CSSText(value).replacingCalls { name, arguments in
      let (call, function) = ("\(name)(\(arguments))", name.lowercased())
      func converted(_ inner: String) throws -> String {
        try convert(inner, color: color, style: style, depth: depth + 1)
      }
      if function == "light-dark" { return try converted(CSSText(arguments).commaSeparated[0]) }
      if ["calc", "min", "max", "clamp"].contains(function) {
        if let quantity = style.measuring({ Quantity(call) }) { return "\(Float(quantity.value))\(quantity.unit)" }
        warn(of: call.quoted)
        return call
      }
      guard Self.colorFunctions.contains(function) || arguments.hasPrefix("from ") else {
        return function == "url" || !arguments.contains("(") ? call : "\(name)(\(try converted(arguments)))"
      }
      guard let parsed = Color(option: call.lowercased().replacing("currentcolor", with: color ?? "black")) else {
        warn(of: "the colour \(call.quoted)")
        return call
      }
      return "rgba(\(parsed.red),\(parsed.green),\(parsed.blue),\((Double(parsed.alpha) / 255).plain))"
    }
  }
}
