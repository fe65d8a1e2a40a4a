import RiffleCore
import RiffleSystem

/// An SVG file's elements and what they refer to.
///
/// librsvg cannot be stopped once it draws, so the usual ways to make a short file endless are refused beforehand.
struct SVGOutline {
  private struct Element {
    var children: [Int] = []
    var references: [String] = []
    var isClipPath = false
  }

  static let deepest = 100
  static let tooDeep = RiffleError.input("its elements nest over \(deepest) deep", remedy: "export it as PNG")
  private static let mostOctaves = 32.0

  private var elements = [Element()]
  private var byID: [String: Int] = [:]
  /// What each element comes to once its references are followed.
  private var expanded: [Int: (count: Double, depth: Int)] = [:]

  /// The first file or URL that an `<image>` or a `<use>` refers to. None of them is drawn.
  private(set) var outsideReference: String?
  /// Whether it is sure to need no rewriting.
  private(set) var isPlain = true

  /// Throws if the document would take endless work to draw.
  init(checking bytes: [UInt8]) throws {
    let reader = XMLReader(bytes)
    var open = [0]
    while let event = try Self.next(in: reader) {
      switch event {
      case .start(let tag): open.append(try add(tag, to: open[open.count - 1]))
      case .end: open.removeLast()
      case .text: break
      }
    }
    let most = max(20_000, 100 * elements.count)
    guard try expand(0, at: 0).count > Double(most) else { return }
    throw RiffleError.input("its references multiply to over \(most.grouped) elements", remedy: "export it as PNG")
  }

  private static func next(in reader: XMLReader) throws -> XMLReader.Event? {
    do {
      return try reader.next()
    } catch {
      throw RiffleError.input("the SVG is damaged: \(RiffleError(error).diagnostics[0].message)")
    }
  }

  /// Returns the index of the element that the tag's children belong to.
  private mutating func add(_ tag: XMLReader.Element, to parent: Int) throws -> Int {
    let isClipPath = tag.localName == "clipPath"
    isPlain = isPlain && tag.isPlain(asRoot: parent == 0, inClipPath: isClipPath || elements[parent].isClipPath)
    // A gradient's stops cost next to nothing, however many shapes use it.
    if tag.localName == "stop" { return parent }
    guard tag["numOctaves"].flatMap({ Double($0.trimmed) }) ?? 0 <= Self.mostOctaves else {
      throw RiffleError.input("its noise has over \(Self.mostOctaves.plain) octaves", remedy: "lower numOctaves")
    }
    var element = Element(isClipPath: isClipPath)
    for (name, value) in tag.attributes {
      if name == "href" || name.hasSuffix(":href") {
        let target = String(value.prefix(200)).trimmed
        if target.hasPrefix("#") {
          element.references.append(String(target.dropFirst()))
        } else if ["image", "use", "feImage"].contains(tag.localName), !Path.isDataURI(target) {
          outsideReference = outsideReference ?? target
        }
      } else if name != "d", value.utf8.contains(UInt8(ascii: "#")) {
        element.references += value.split(separator: "url(", omittingEmptySubsequences: false).dropFirst().map {
          String($0.drop { "\"' #".contains($0) }.prefix { !"\"') ".contains($0) })
        }
      }
    }
    let index = elements.count
    elements.append(element)
    elements[parent].children.append(index)
    if let id = tag["id"], byID[id] == nil { byID[id] = index }
    return index
  }

  private mutating func expand(_ index: Int, at level: Int) throws -> (count: Double, depth: Int) {
    guard level + (expanded[index]?.depth ?? 0) <= Self.deepest else { throw Self.tooDeep }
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
