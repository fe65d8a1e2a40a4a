import RiffleCore

/// The words for a style that font files put into the name of their family.
enum FontNames {
  private static let weights = [
    "hairline": 100, "thin": 100, "extralight": 200, "ultralight": 200, "light": 300, "regular": 400, "book": 400,
    "medium": 500, "semibold": 600, "demibold": 600, "bold": 700, "extrabold": 800, "ultrabold": 800, "black": 900,
    "heavy": 900,
  ]

  /// A name without its last style, and that style's words and weight. Nil if it ends in none.
  ///
  /// A style is a weight, a slant, or an optical size such as `18pt`.
  static func removingStyle(from name: String) -> (family: String, style: String, weight: Int?)? {
    let words = name.split(separator: " ")
    for count in [2, 1] where words.count > count {
      let word = words.suffix(count).joined().lowercased().filter { $0 != "-" }
      let isSize = count == 1 && word.hasSuffix("pt") && Int(word.dropLast(2)) != nil
      guard weights[word] != nil || word == "italic" || isSize else { continue }
      return (words.dropLast(count).joined(separator: " "), words.suffix(count).joined(separator: " "), weights[word])
    }
    return nil
  }
}

extension FontFace {
  /// Old Windows thickened any weight under 250, so many files give Thin as 250 and ExtraLight as 250 or 275.
  mutating func mendThinWeight() {
    guard !isVariable, (250..<300).contains(weight) else { return }
    var name = "\(families[0]) \(style)"
    while let shorter = FontNames.removingStyle(from: name) {
      if let named = shorter.weight, named < 300 { return hold(at: named) }
      name = shorter.family
    }
  }
}

extension [FontFace] {
  /// Each face whose family's name ends in a style, again under the name without it: "Brand Medium" is Brand too.
  var underShortenedNames: [FontFace] {
    var found: [(face: FontFace, fullName: String, namedWeight: Int?)] = []
    for original in self {
      var (face, namedWeight) = (original, Int?.none)
      face.hasShortenedName = true
      while let shorter = FontNames.removingStyle(from: face.families[0]) {
        face.families = [shorter.family]
        face.style = face.style == "Regular" ? shorter.style : "\(shorter.style) \(face.style)"
        namedWeight = namedWeight ?? shorter.weight
        found.append((face, original.families[0], namedWeight))
      }
    }
    guard !found.isEmpty else { return [] }
    // A file cut from a variable font keeps the name of that font's default, so "Brand Thin" may truly be 400. The name
    // gives the weight only where the family has another claim to 400: "Archivo Black" beside Archivo.
    let fullNames = Set(flatMap(\.families).map { $0.lowercased() })
    var claims: [String: Set<String>] = [:]
    for (face, fullName, _) in found where face.weights == 400...400 {
      claims[face.families[0].lowercased(), default: []].insert(fullName)
    }
    return found.map { face, _, namedWeight in
      var face = face
      let family = face.families[0].lowercased()
      let isContested = fullNames.contains(family) || claims[family, default: []].count > 1
      if let namedWeight, face.weights == 400...400, isContested { face.hold(at: namedWeight) }
      return face
    }
  }
}
