import RiffleCore
import RiffleSystem

/// An SVG file's elements and what they refer to, skimmed from its tags.
///
/// librsvg cannot be stopped once it draws, so the usual ways to make a short file endless are refused beforehand.
struct SVGOutline {
  private struct Element {
    var children: [Int] = []
    var references: [ArraySlice<UInt8>] = []
  }

  private static let (deepest, mostOctaves) = (100, 32.0)

  private var elements = [Element()]
  private var byID: [ArraySlice<UInt8>: Int] = [:]
  /// What each element comes to once its references are followed.
  private var expanded: [Int: (count: Double, depth: Int)] = [:]

  static func check(_ bytes: [UInt8]) throws {
    var outline = try SVGOutline(bytes)
    let most = max(20_000, 100 * outline.elements.count)
    guard try outline.expand(0, at: 0).count > Double(most) else { return }
    throw RiffleError.input("its references multiply to over \(most.grouped) elements", remedy: "export it as PNG")
  }

  /// The first file or URL that an `<image>` or a `<use>` refers to. None of them is drawn.
  static func outsideReference(in bytes: [UInt8]) -> String? {
    for tag in bytes.split(separator: UInt8(ascii: "<"))
    where tag.starts(with: "image".utf8) || tag.starts(with: "use".utf8) {
      guard let key = tag.firstRange(of: Array("href=".utf8)), let quote = tag[key.upperBound...].first else {
        continue
      }
      let target = String(
        decoding: tag[key.upperBound...].dropFirst().prefix(200).prefix { $0 != quote }, as: UTF8.self)
      if !target.hasPrefix("#"), !Path.isDataURI(target.trimmed) { return target }
    }
    return nil
  }

  private init(_ bytes: [UInt8]) throws {
    var open = [0]
    let spaced = bytes.map { max($0, UInt8(ascii: " ")) }
    for piece in spaced.split(separator: UInt8(ascii: "<")) {
      let tag = piece.prefix { $0 != UInt8(ascii: ">") }
      if tag.starts(with: "/".utf8), open.count > 1, !tag.starts(with: "/stop".utf8) { open.removeLast() }
      // A gradient's stops cost next to nothing, however many shapes use it.
      if ["/", "!", "?", "stop"].contains(where: { tag.starts(with: $0.utf8) }) { continue }
      let octaves = tag.values(after: "numOctaves=").compactMap { Double(String(decoding: $0, as: UTF8.self)) }
      guard octaves.allSatisfy({ $0 <= Self.mostOctaves }) else {
        throw RiffleError.input("its noise has over \(Self.mostOctaves.plain) octaves", remedy: "lower numOctaves")
      }
      let targets = tag.values(after: "href=") + tag.values(after: "url(")
      let index = elements.count
      elements.append(Element(references: targets.filter { $0.first == UInt8(ascii: "#") }.map { $0.dropFirst() }))
      elements[open[open.count - 1]].children.append(index)
      if let id = tag.values(after: " id=").first, byID[id] == nil { byID[id] = index }
      if tag.last != UInt8(ascii: "/") { open.append(index) }
    }
  }

  private mutating func expand(_ index: Int, at level: Int) throws -> (count: Double, depth: Int) {
    guard level + (expanded[index]?.depth ?? 0) <= Self.deepest else {
      throw RiffleError.input("its elements nest over \(Self.deepest) deep", remedy: "export it as PNG")
    }
    if let known = expanded[index] { return known }
    // This ends a cycle, which librsvg does not follow either.
    expanded[index] = (0, 0)
    var whole = (count: 1.0, depth: 0)
    for inner in elements[index].children + elements[index].references.compactMap({ byID[$0] }) {
      let part = try expand(inner, at: level + 1)
      whole = (whole.count + part.count, max(whole.depth, part.depth + 1))
    }
    expanded[index] = whole
    return whole
  }
}

extension ArraySlice<UInt8> {
  /// The word that follows each `key`, without its quotes.
  fileprivate func values(after key: String) -> [ArraySlice<UInt8>] {
    let (key, ends) = (Array(key.utf8), Array("\"') ".utf8))
    return indices.filter { self[$0] == key[0] && self[$0...].starts(with: key) }.map { start in
      self[(start + key.count)...].prefix(200).drop(while: ends.contains).prefix { !ends.contains($0) }
    }
  }
}
