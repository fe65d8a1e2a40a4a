import RiffleCore
import RiffleSyntax
import RiffleSystem
import RiffleViews
import TestSupport
import Testing

/// Compares layout with the frames that `Tests/RiffleViewsTests/Fixtures/layout_fixture.py` got from Chromium.
struct ChromiumTests {
  @Test func randomTreesGetChromiumsFramesWithinOnePixel() throws {
    let path = Environment["RIFFLE_LAYOUT_FIXTURE"] ?? Locations.fixture("chromium.txt")
    let text = String(decoding: try Disk.read(path), as: UTF8.self)
    var lines = try text.split(separator: "\n").dropFirst().map(FixtureLine.init)[...]
    var trees = 0
    while let root = lines.first {
      let (start, before) = (lines.startIndex, lines)
      let view = try Self.takeView(from: &lines)
      let frames = try BlockMeasurer().layout(view, width: root.frame[2], height: root.frame[3]).frames
      try #require(frames.count == lines.startIndex - start)
      let actual = frames.map { [$0.x, $0.y, $0.width, $0.height] }
      if let wrong = zip(actual, before).enumerated().first(where: { !$0.element.1.matches($0.element.0) }) {
        let (ours, theirs) = wrong.element
        Issue.record("line \(start + wrong.offset + 2): got \(ours.map(\.plain)), but Chromium has \(theirs.frame)")
      }
      trees += 1
    }
    #expect(trees >= 300)
  }

  /// These trees are read as a `style` is, with CSS's units, shorthands and one-sided keys.
  @Test func randomTreesInCSSGetChromiumsFramesWithinOnePixel() throws {
    let path = Environment["RIFFLE_CSS_LAYOUT_FIXTURE"] ?? Locations.fixture("chromium-css.txt")
    let text = String(decoding: try Disk.read(path), as: UTF8.self).split(separator: "\n")
    let (viewport, all) = (
      text[0].split(separator: " ").suffix(2).compactMap { Double($0) }, try text.dropFirst().map(FixtureLine.init)
    )
    var (lines, context, trees) = (all[...], CSSContext(dpi: 96), 0)
    context.surroundings = .init(fontSize: 16, color: .black, viewport: Size(width: viewport[0], height: viewport[1]))
    func take() throws -> View {
      let (index, line) = (lines.startIndex, lines.removeFirst())
      var (view, children) = (View().id(String(index)), [View]())
      while let next = lines.first, next.depth > line.depth { children.append(try take()) }
      view.content = .box(children)
      for (name, value) in line.style {
        if ["words", "image", "--line"].contains(name) {
          try view.set(name, to: value)
        } else {
          view = try view.style("\(name): \(value)")
        }
      }
      return view
    }
    func flattened(_ node: LayoutNode) -> [LayoutNode] { [node] + node.children.flatMap(flattened) }
    while let root = lines.first {
      let (start, view) = (lines.startIndex, try take().computed(in: context))
      let nodes = flattened(try BlockMeasurer().layout(view, width: root.frame[2], height: root.frame[3]))
      #expect(nodes.count == all[start..<lines.startIndex].count { !$0.frame.isEmpty })
      for node in nodes {
        let (index, ours) = (
          try #require(Int(node.view.id ?? "")), [node.frame.x, node.frame.y, node.frame.width, node.frame.height]
        )
        guard !all[index].matches(ours) else { continue }
        Issue.record("line \(index + 2): got \(ours.map(\.plain)), but Chromium has \(all[index].frame)")
        break
      }
      trees += 1
    }
    #expect(trees >= 300)
  }

  private static func takeView(from lines: inout ArraySlice<FixtureLine>) throws -> View {
    let line = lines.removeFirst()
    var view = View()
    var children: [View] = []
    while let next = lines.first, next.depth > line.depth { children.append(try takeView(from: &lines)) }
    view.content = .box(children)
    for (name, value) in line.style { try view.set(name, to: value) }
    return view
  }
}

private struct FixtureLine {
  var depth: Int
  var style: [(name: String, value: String)]
  var frame: [Double]

  init(_ line: Substring) throws {
    let halves = line.split(separator: "|", omittingEmptySubsequences: false)
    depth = line.prefix { $0 == " " }.count
    style = halves[0].dropFirst(depth).split(separator: ";").map {
      let pair = $0.split(separator: ":")
      return (String(pair[0]), String(pair[1]))
    }
    frame = try halves[1].split(separator: " ").map { try #require(Double($0)) }
  }

  func matches(_ other: [Double]) -> Bool { zip(frame, other).allSatisfy { abs($0 - $1) <= 1 } }
}

extension View {
  fileprivate mutating func set(_ name: String, to value: String) throws {
    let words = value.split(separator: " ")
    let numbers = words.map { Double($0.prefix { !"p%".contains($0) }) ?? 0 }
    let length: Length = value.hasSuffix("%") ? .percent(numbers[0]) : .points(numbers[0])
    var insets: Insets { Insets(top: numbers[0], right: numbers[1], bottom: numbers[2], left: numbers[3]) }
    func keyword<Keyword: RawRepresentable<String>>() throws -> Keyword { try #require(Keyword(rawValue: value)) }

    switch name {
    case "words": content = .text(Text(value))
    case "image": content = .image(Image(value))
    case "--line": textStyle.fontSize = numbers[0]
    case "border-width": appearance.border = Border(width: numbers[0])
    case "width": layout.width = length
    case "height": layout.height = length
    case "min-width": layout.minWidth = length
    case "min-height": layout.minHeight = length
    case "max-width": layout.maxWidth = length
    case "max-height": layout.maxHeight = length
    case "aspect-ratio": layout.aspectRatio = numbers[0]
    case "padding": layout.padding = insets
    case "margin":
      layout.margin = insets
      layout.autoMargins = Layout.Edges(zip(words, [.top, .right, .bottom, .left]).map { $0 == "auto" ? $1 : [] })
    case "flex-direction": layout.flexDirection = try keyword()
    case "flex-wrap": layout.flexWrap = try keyword()
    case "justify-content": layout.justifyContent = try keyword()
    case "align-items": layout.alignItems = try keyword()
    case "align-content": layout.alignContent = try keyword()
    case "align-self": layout.alignSelf = try keyword() as Layout.Alignment
    case "flex-grow": layout.flexGrow = numbers[0]
    case "flex-shrink": layout.flexShrink = numbers[0]
    case "flex-basis": layout.flexBasis = length
    case "row-gap": layout.rowGap = numbers[0]
    case "column-gap": layout.columnGap = numbers[0]
    case "position": layout.position = try keyword()
    case "left": layout.left = length
    case "top": layout.top = length
    case "right": layout.right = length
    case "bottom": layout.bottom = length
    default: Issue.record("the fixture has an unknown property, \(name)")
    }
  }
}
