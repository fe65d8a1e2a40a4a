import RiffleCore
import RiffleScene
import RiffleViews
import Testing

struct TailwindKeyTests {
  @Test func ownKeysBeatStyleWhichBeatsClasses() throws {
    let view = try Sample(view: "{children: [{width: 1, style: 'width: 2px; height: 2px', tw: size-1 p-1!}]}").view()
    let layout = view.children[0].layout
    #expect(layout.width == 1 && layout.height == 2 && layout.padding == 4)
  }

  @Test func placeholdersMayGiveAClassOrAPartOfOne() throws {
    let views = try Sample(
      view: "{tw: 'p-{{step}} text-[{{ink}}] {{more}}'}",
      data: "step,ink,more\n2,\"rgb(1, 2, 3)\",\n3,red,font-bold italic"
    ).views()
    #expect(views.map(\.layout.padding) == [8, 12] && views.map(\.textStyle.fontWeight) == [nil, 700])
    #expect(views.map(\.textStyle.color) == [Color(hex: 0x010203), Color(hex: 0xFF0000)])
  }

  @Test func aCellNamesNoFile() {
    let errors = Sample(view: "{tw: '{{classes}}'}", data: "classes\nbg-[url(secret.png)]").errors
    #expect(errors.count == 1 && errors[0].message.contains("bg-[url(secret.png)]") && errors[0].row == 1)
  }

  @Test(arguments: [(639, 4.0, 16.0), (640, 8, 16), (768, 8, 20), (1024, 40, 20)])
  func breakpointsFollowTheCanvas(width: Int, padding: Double, fontSize: Double) throws {
    let scene = try Sample(
      whole: """
        canvas: {width: \(width), height: 9}
        card: {content: {tw: "pt-1 sm:p-2 lg:pt-[2em] text-base md:text-xl md:pb-9", paddingBottom: 1}}
        """
    ).scene()
    let view = try #require(scene.computed(scene.cards.card(0)).content)
    #expect(view.layout.padding.top == padding && view.layout.padding.bottom == 1)
    #expect(view.textStyle.fontSize == fontSize)
  }

  @Test func aCardTakesTheClassesThatSuitIt() throws {
    #expect(try Sample("card: {tw: rounded-xl text-white}").card().borderRadius == 12)
    Sample("card: {tw: rounded-xl p-4}").expectError("\"p-4\"", "content")
  }

  @Test(arguments: [
    ("grid", "flexWrap"), ("grid-cols-3", "flexWrap"), ("space-x-4", "gap-x"), ("hover:p-2", "no states"),
    ("bg-slat-900", "\"bg-slate-900\""), ("itmes-center", "\"items-center\""),
    ("justify-betwen", "\"justify-between\""),
    ("bg-opacity-50", "bg-black/50"), ("p-1.3", "w-[420px]"), ("bg-fixed", "scrolls"), ("-p-2", "default theme"),
    ("w-[wide]", "width needs"),
    ("bg-(--brand)", "vars"), ("bg-[var(--brand)]", "vars"), ("w-1/0", "class"), ("p-2/3", "class"),
    ("[float:left]", "floats"), ("w-[1e999px]", "width needs"), ("p-99999999", "padding needs"),
    ("text-red-500/x", "class"), ("-", "class"), ("sm:", "class"), ("min-[-1px]:p-1", "breakpoint"),
  ])
  func aClassThatCannotBeDrawnIsNamed(name: String, advice: String) {
    Sample(view: "{tw: 'flex \(name) italic'}").expectError("s.yaml:3:", "the class \"\(name)\"", advice)
  }

  @Test func anOpenBracketIsExplained() { Sample(view: "{tw: 'w-[4px italic'}").expectError("w-[4px", "close") }

  @Test func aListHasALimit() {
    Sample(view: "{tw: \(String(repeating: "flex ", count: 201))}").expectError("over 200 classes")
    Sample(view: "{tw: '\((1...17).map { "min-[\($0)px]:flex" }.joined(separator: " "))'}").expectError(
      "16 breakpoints")
  }
}
