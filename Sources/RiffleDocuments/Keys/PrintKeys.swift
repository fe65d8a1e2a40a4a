import RiffleCore
import RiffleScene
import RiffleSyntax

/// The keys for print: those of a card, and the scene's `pages`.
enum PrintKeys {
  static let card: [Key<Card>] = [
    Key("bleed", \.bleed, .size, "How far the backgrounds run on past the card's edge, for print."),
    Key("safe", optional: \.safe, .size, "How far inside the card's edge its text must stay, for print."),
  ]

  static let pages = Reader<[String: PageLayout]>(
    schema: { .object(["type": "object", "additionalProperties": layout.schema($0)]) },
    read: { node, compiler in
      guard let members = node.members else {
        throw compiler.wrongKind(node, expected: "a mapping", remedy: "name each layout, as in {home: {size: A4}}")
      }
      let layouts = try compiler.each(members, at: \.location) { member in
        var start = PageLayout()
        start.location = member.location
        let name = member.key
        return try layout.reader(from: start).read(member.value, compiler).map { (name, $0) }
      }
      return Resolved.all(layouts).map { Dictionary($0) { first, _ in first } }
    }
  ).withoutRows(because: "a page holds many rows")

  private static let layout = KeyTable<PageLayout>(
    "a page layout", hints: ["duplex": "use `backs: duplex`", "orientation": "use `landscape: true`"],
    [
      Key("size", optional: \.paper, paper, "A paper size such as A4 or Letter, or [width, height]."),
      Key("landscape", \.isLandscape, .flag, "Whether the paper's longer side is its width."),
      Key("margin", optional: \.margin, .size, "The least room around the cards. Default 5 mm on paper."),
      Key("gap", \.gap, .size, "The room between cards. Default 0."),
      Key("columns", optional: \.columns, .whole(1...1000), "The cards in a row. Default as many as fit the paper."),
      Key("rows", optional: \.rows, .whole(1...1000), "The rows on a page. Default as many as fit the paper."),
      Key("marks", \.hasMarks, .flag, "Whether crop marks are drawn in the margins."),
      Key("bleed", \.keepsBleed, .flag, "Whether each card keeps its bleed."),
      Key("backs", \.backs, .choice, "`duplex` mirrors them for two-sided printing, and `separate` does not."),
      Key("flip", \.flip, .choice, "The edge that a duplex printer turns the paper about. Default long."),
      Key("maxSide", optional: \.maxSide, .whole(1...32_767), "The most pixels along a side of a page's picture."),
    ])

  private static let paper: Reader<PageLayout.Paper> = {
    let millimetres = [("A3", 297.0, 420.0), ("A4", 210, 297), ("A5", 148, 210), ("A6", 105, 148)]
    let inches = [("Letter", 8.5, 11.0), ("Legal", 8.5, 14), ("Tabloid", 11, 17)]
    let named = (millimetres.map { ($0, $1 / 25.4, $2 / 25.4) } + inches).map {
      (word: $0, value: PageLayout.Paper.inches(Size(width: $1, height: $2)))
    }
    let own = Scalar.extent.reader.list(count: 2...2, like: "[210mm, 297mm]")
    return .either(scalar: Scalar.oneOf(named).reader, list: own.map { .points(Size(width: $0[0], height: $0[1])) })
  }()
}

extension Compiler {
  /// With no canvas, the card's own size must be the picture's.
  func checkCardStandsAlone(in root: Node, arrange: SceneKeys.Arrange) {
    let isMisspelt = root.members?.prefix(100).contains { $0.key.nearest(in: ["canvas"]) != nil } == true
    guard !isMisspelt, arrange != .single || root["card"]?["width"] == nil || root["card"]?["height"] == nil else {
      return
    }
    let remedy = arrange == .single ? "add `canvas`, or give the card a `width` and a `height`" : "add `canvas`"
    report(Diagnostic(.error, "the scene has no canvas", remedy: remedy, at: root.location))
  }
}
