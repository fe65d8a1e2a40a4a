import RiffleCore
import RiffleSyntax

/// CSS's filter functions that change colours. librsvg applies them in linear light, and a browser in sRGB.
extension SVGRewriter {
  func rewriteFilterFunctions(of element: SVGElement) throws {
    guard let value = element.value("filter"), !value.hasPrefix("url(") || value.contains(" ") else { return }
    try budget.spend(200 * value.utf8.count)
    let count = addedFilters.count
    let rewritten = CSSText(value).replacingCalls { name, argument in
      guard let step = Self.primitive(for: name.lowercased(), argument.trimmed) else { return "\(name)(\(argument))" }
      // A function has no region, so this one is larger than any drawing.
      let filter = SVGElement(
        "filter",
        [
          "filterUnits": "userSpaceOnUse", "x": "-1e5", "y": "-1e5", "width": "2e5", "height": "2e5",
          "color-interpolation-filters": "sRGB",
        ], children: [step])
      let id = register(filter)
      filter["id"] = id
      addedFilters.append(filter)
      return "url(#\(id))"
    }
    guard addedFilters.count > count else { return }
    element.set("filter", to: rewritten)
    isChanged = true
  }

  /// As the Filter Effects specification defines each.
  private static func primitive(for function: String, _ argument: String) -> SVGElement? {
    func matrix(_ type: String, _ values: String) -> SVGElement {
      SVGElement("feColorMatrix", ["type": type, "values": values])
    }
    func linear(slope: Double, start: Double) -> SVGElement {
      matrix("matrix", "\(slope) 0 0 0 \(start) 0 \(slope) 0 0 \(start) 0 0 \(slope) 0 \(start) 0 0 0 1 0")
    }
    if function == "hue-rotate" { return Quantity(argument)?.degrees.map { matrix("hueRotate", "\($0)") } }
    guard let amount = argument.isEmpty ? 1 : Quantity(argument)?.value(in: ["%": 0.01]), amount >= 0 else {
      return nil
    }
    let share = min(amount, 1)
    func mixing(_ rows: [[Double]], share: Double) -> SVGElement {
      var values: [Double] = []
      for (row, weights) in rows.enumerated() {
        for (column, weight) in weights.enumerated() { values.append(weight * share + (row == column ? 1 - share : 0)) }
        values += [0, 0]
      }
      return matrix("matrix", values.map { "\($0)" }.joined(separator: " ") + " 0 0 0 1 0")
    }
    let grey: [[Double]] = Array(repeating: [0.2126, 0.7152, 0.0722], count: 3)
    switch function {
    case "brightness": return linear(slope: amount, start: 0)
    case "contrast": return linear(slope: amount, start: (1 - amount) / 2)
    case "invert": return linear(slope: 1 - 2 * share, start: share)
    case "grayscale": return mixing(grey, share: share)
    case "saturate": return mixing(grey, share: 1 - amount)
    case "sepia": return mixing([[0.393, 0.769, 0.189], [0.349, 0.686, 0.168], [0.272, 0.534, 0.131]], share: share)
    default: return nil
    }
  }
}
