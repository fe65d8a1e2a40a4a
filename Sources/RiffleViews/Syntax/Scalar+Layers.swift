import RiffleCore
import RiffleSyntax

extension Scalar {
  /// Values with commas between them, one for each layer.
  var layered: Scalar<[Value]> {
    Scalar<[Value]>(expected: expected, mayHoldHash: mayHoldHash, schema: { _ in Schema.anyScalar }) { text in
      let layers = text.commaSeparated
      guard layers.count <= 64 else { throw Mismatch(expected: "at most 64 layers", remedy: "use fewer") }
      return try layers.map(parse)
    }.checking { values, name in for value in values { try check(value, name) } }
  }
}

extension Scalar<[StyleLayer]> {
  /// The `background` shorthand, topmost first.
  package static let layers = Scalar(
    expected: "a colour or a gradient", mayHoldHash: true, schema: { _ in Schema.type("string") },
    parse: { text in
      let layers = text.commaSeparated
      guard layers.count <= 64 else { throw Mismatch(expected: "at most 64 layers", remedy: "use fewer") }
      return try layers.flatMap(StyleLayer.layers(css:))
    })
}

extension Scalar<[Fill]> {
  /// Gradients and pictures. A `none` before others keeps its place in the list as a clear layer.
  static let images = Scalar<Fill>(
    expected: "a gradient or a url()", mayHoldHash: true, schema: { _ in Schema.type("string") },
    parse: { text in
      if text.isKeyword("none") { return .color(.transparent) }
      guard let fill = try Fill(image: text) else {
        throw Mismatch(
          expected: "a gradient or a url()", remedy: "write it as linear-gradient(red, blue) or url(photo.jpg)",
          found: text)
      }
      return fill
    }
  ).layered.map { Array($0.reversed().drop(while: \.isColor).reversed()) }
    .checking { fills, _ in for fill in fills { try fill.validate() } }
}

extension Scalar<LayerSize> {
  static let layerSize = Scalar<Length?>.lengthOrAuto.spaced(1...2, like: "\"20px 20px\"")
    .map { LayerSize.size(width: $0[0], height: $0.count > 1 ? $0[1] : nil) }
    .or(["cover": .cover, "contain": .contain])
    .checking { size, name in
      guard case .size(let width, let height) = size else { return }
      for length in [width, height] { try Scalar<Length?>.lengthOrAuto.check(length, name) }
    }
}

extension Scalar<[LayerRepeat]> {
  /// Across and down.
  static let layerRepeat = Scalar<LayerRepeat>.choice.spaced(1...2, like: "no-repeat").map {
    [$0[0], $0[$0.count - 1]]
  }
  .or(["repeat-x": [.repeat, .noRepeat], "repeat-y": [.noRepeat, .repeat]])
}

extension StyleLayer {
  /// One layer of a shorthand, as in `url(a.png) center / cover no-repeat white`. Its colour is a layer of its own.
  fileprivate static func layers(css text: String) throws -> [StyleLayer] {
    let halves = text.splitOutsideBrackets { $0 == UInt8(ascii: "/") }
    var words = (halves[0].words + halves.dropFirst().flatMap { ["/"] + $0.words })[...]
    guard !words.isEmpty else { return [StyleLayer(fill: .color(try Color(css: text)))] }
    var (images, colors, boxes, repeats) = ([Fill](), [Fill](), [LayerBox](), [String]())
    var (place, size) = ([String](), [String]())
    while let word = words.popFirst() {
      if let image = try Fill(image: word) {
        images.append(image)
        continue
      }
      let lower = word.lowercased()
      if lower == "/" {
        size = words.prefix { ["auto", "cover", "contain"].contains($0.lowercased()) || Length(css: $0) != nil }
          .map { $0 }
        words = words.dropFirst(size.count)
        if size.isEmpty || place.isEmpty { throw malformed(text) }
      } else if let box = LayerBox(rawValue: lower) {
        boxes.append(box)
      } else if LayerRepeat(rawValue: lower) != nil || lower == "repeat-x" || lower == "repeat-y" {
        repeats.append(lower)
      } else if lower != text.lowercased(), sideWords.contains(lower) || Length(css: lower) != nil {
        place.append(lower)
      } else if lower != "none", lower != "scroll" {
        guard word.count(where: { $0 == "(" }) == word.count(where: { $0 == ")" }) else {
          throw Mismatch(expected: "a colour or a gradient", remedy: "close each bracket; with a # it needs quotes too")
        }
        colors.append(.color(try Color(css: word)))
      }
    }
    guard images.count <= 1, colors.count <= 1, boxes.count <= 2,
      !(images + colors).isEmpty || text.lowercased().words.contains("none")
    else { throw malformed(text) }
    var placement = LayerPlacement()
    if !place.isEmpty { placement.position = try Scalar.position.parse(place.joined(separator: " ")) }
    if !size.isEmpty { placement.size = try Scalar.layerSize.parse(size.joined(separator: " ")) }
    if !repeats.isEmpty, case let pair = try Scalar.layerRepeat.parse(repeats.joined(separator: " ")) {
      (placement.repeatX, placement.repeatY) = (pair[0], pair[1])
    }
    (placement.origin, placement.clip) = (boxes.first { $0 != .text }, boxes.last ?? .borderBox)
    return (images + colors).map { StyleLayer(fill: $0, placement: placement) }
  }

  private static let sideWords = ["left", "right", "top", "bottom", "center"]

  private static func malformed(_ text: String) -> Mismatch {
    Mismatch(
      expected: "a colour, a gradient or a url()",
      remedy: "write a layer as \"url(a.png) center / cover no-repeat\", with commas between layers", found: text)
  }
}
