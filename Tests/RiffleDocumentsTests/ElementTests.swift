import RiffleCore
import RiffleDocuments
import RiffleScene
import RiffleViews
import Testing

struct ElementTests {
  private func sample(_ element: String) -> Sample { Sample(view: "{element: \(element)}") }

  @Test func everyKeyIsRead() { #expect(Sample(everyElementKey).errors.isEmpty) }

  @Test func stringsAreTextAndWhatReactDropsIsDropped() throws {
    let sample = Sample(
      whole: """
        {"type": "div", "key": null, "ref": null, "_owner": null, "_store": {},
         "props": {"style": {"color": null, "top": false}, "children": ["{{a}} <b>", false, null, [7, true, "false"]]}}
        """, path: "s.json")
    #expect(try sample.view().children[0].children.map(\.text?.string) == ["{{a}} <b>7false"])
    #expect(try sample.document().placeholders.isEmpty && sample.document().warnings.isEmpty)
  }

  @Test func elementsHaveSatorisDefaults() throws {
    let scene = try sample("{type: div, props: {children: [{type: h1, props: {children: A}}, {type: p}]}}").scene()
    let root = try #require(scene.computed(scene.cards.card(0)).content)
    let (heading, paragraph) = (root.children[0], root.children[1])
    #expect(root.layout.flexDirection == .row && heading.layout.flexDirection == .row)
    #expect(heading.textStyle.fontSize == 32 && heading.textStyle.fontWeight == 700)
    #expect(abs(heading.layout.margin.top - 21.44) < 1e-9 && paragraph.layout.margin.bottom == 16)
    #expect(heading.layout.flexShrink == 1 && paragraph.layout.flexShrink == 0)
  }

  @Test func eachSourceOfStyleBeatsTheOneBefore() throws {
    let props = "src: a.png, width: 1, height: 1, tw: h-2 min-w-2 max-w-2, style: {minWidth: 3, maxWidth: 3}"
    let view = try Sample(
      "card: {content: {children: [{maxWidth: 4, element: {type: img, props: {\(props)}}}]}}", path: "x/s.yaml"
    )
    .view().children[0]
    #expect([view.layout.width, view.layout.height, view.layout.minWidth, view.layout.maxWidth] == [1, 8, 3, 4])
    #expect(view.image == Image("x/a.png", fit: .fill))
  }

  @Test func tagsAmongTextMakeOneParagraphUnlessItIsFlex() throws {
    let children =
      "['a ', {type: b, props: {tw: 'text-[red]', children: [b, {type: i, props: {children: c}}]}}, {type: br}, d]"
    let spans = try #require(sample("{type: p, props: {children: \(children)}}").view().children[0].text).spans
    #expect(Text(spans: spans).string == "a bc\nd" && spans.map(\.fontWeight) == [nil, 700, 700, nil, nil])
    #expect(spans[2].isItalic && spans[2].color == Color(hex: 0xFF0000) && spans[3].isLineBreak)
    let items = try sample("{type: p, props: {tw: flex, children: \(children)}}").view().children
    #expect(items.map(\.text?.string) == ["a ", nil, "\nd"])
  }

  @Test func svgIsWrittenAsXMLWithItsTextEscaped() throws {
    let text = #"{type: text, props: {textAnchor: end, className: 'a"b', style: {fontSize: 9}, children: "<g> & 5%"}}"#
    let svg = "{type: svg, props: {viewBox: 0 0 2 2, style: {fill: red, opacity: 0.5}, children: \(text)}}"
    let view = try sample(svg).view()
    let source = try #require(view.image?.source)
    #expect(source.contains(#"<svg style="fill:red" viewBox="0 0 2 2" "#) && view.appearance.opacity == 0.5)
    let written = #"<text class="a&#34;b" style="font-size:9px" text-anchor="end">&#60;g&#62; &#38; 5%25</text>"#
    #expect(source.hasSuffix(written + "</svg>"))
  }

  @Test func aCellInAnSVGStaysText() throws {
    let view = try Sample(view: "{svg: '<svg><text>{{a}}</text></svg>'}", data: "a\n</text>%3C").view()
    #expect(view.image?.source.hasSuffix("<text>&#60;/text&#62;%253C</text></svg>") == true)
  }

  @Test func aBareElementIsAScene() throws {
    #expect(try Sample(whole: "{type: div, props: {}}").scene().size == Size(width: 1200, height: 630))
    #expect(try Sample(whole: "{element: {type: div}, height: 9}").scene().size == Size(width: 1200, height: 9))
    var sized = Sample(whole: "{type: div, props: {}, width: 20, height: 10}")
    sized.input.width = 30
    #expect(try sized.scene().size == Size(width: 30, height: 10))
    var other = Sample("card: {}")
    other.input.width = 30
    #expect(try other.scene().size.width == 100 && other.document().warnings.count == 1)
  }

  @Test(arguments: [
    ("{props: {children: a}}", "components and fragments"), ("{type: dvi}", "\"div\""), ("{type: table}", "no tables"),
    ("{type: div, children: a}", "under `props`"), ("{type: div, props: {className: a}}", "`tw`"),
    ("{type: div, props: {style: {display: grid}}}", "no CSS grid"), ("{type: div, props: {tw: flx}}", "\"flex\""),
    ("{type: div, props: {style: {colour: red}}}", "\"colour\""), ("{type: img}", "src"), ("[]", "a mapping"),
    ("{type: div, props: {dangerouslySetInnerHTML: {}}}", "no HTML"), ("{type: div, props: {style: [1]}}", "mapping"),
    ("{type: div, props: {children: [a, {type: span, props: {tw: p-1}}]}}", "display: flex"),
    ("{type: svg, props: {children: {type: 'g><a'}}}", "not a name"), ("{type: svg, props: {'a b': 1}}", "not a name"),
  ])
  func whatCannotBeDrawnIsNamed(element: String, part: String) { sample(element).expectError("s.yaml:3:", part) }

  @Test func everyFaultIsReportedAtItsPlace() {
    let errors = sample("{type: div, props: {style: {top: x},\n    children: [{type: q}, {type: p, props: {tw: y}}]}}")
      .errors
    #expect(errors.map(\.location?.description) == ["s.yaml:3:50", "s.yaml:4:16", "s.yaml:4:49"])
  }

  @Test func elementsCountAsViews() {
    var many = sample("{type: div, props: {children: [\(String(repeating: "{type: p},", count: 9))]}}")
    many.limits.views = 5
    many.expectError("the number of views")
  }
}

/// A scene that uses the keys for the web's own forms.
let everyElementKey = """
  card: {content: {tw: p-4, children: [{svg: <svg/>}, {element: {type: div, props: {children: a}}}]}}
  """
