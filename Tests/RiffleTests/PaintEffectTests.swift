import Riffle
import RiffleCodecs
import RiffleSystem
import TestSupport
import Testing

/// What Chromium's pictures cannot judge: reuse, bleed, cards, limits and the Swift spellings.
struct PaintEffectTests {
  private let scratch: Scratch

  init() throws {
    scratch = try Scratch()
    try scratch.writeImage("a.png", width: 4, height: 4) { x, _ in x < 2 ? .red : Color(hex: 0x0000FF, opacity: 0.4) }
    try scratch.writeImage("black.png", width: 4, height: 4) { _, _ in .black }
  }

  @Test(arguments: [
    "border: 6px solid black", "border: 1px solid black, clip: true, children: [{flexGrow: 1, background: black}]",
    "clip: true, children: [{flexGrow: 1, background: black}]", "image: black.png",
    "image: black.png, border: 3px black",
  ])
  func noBackgroundLeaksRoundACurve(keys: String) throws {
    let disc = "{width: 80, height: 80, borderRadius: 50%, background: red, \(keys)}"
    let picture = try scratch.picture(of: "{padding: 10, background: black, children: [\(disc)]}")
    let ring = (0..<10_000).filter { Point(x: Double($0 % 100) - 49.5, y: Double($0 / 100) - 49.5).length > 36 }
    #expect(ring.allSatisfy { picture.pixels[$0] == 0xFF00_0000 })
  }

  /// A large view has only its corners painted inside the clip.
  @Test(arguments: ["'#ff000080'", "'linear-gradient(30deg, red, #00f8)'"])
  func clippingLeavesALargeBackgroundAsItIs(background: String) throws {
    let keys = "borderRadius: [40, 9, 0, 70], background: \(background)"
    let plain = try scratch.picture(of: "{\(keys)}", width: 240, height: 200)
    let clipped = try scratch.picture(of: "{\(keys), clip: true}", width: 240, height: 200)
    #expect(plain.coverage > 20_000 && abs(plain.coverage - clipped.coverage) < 10)
    #expect(clipped.meanDifference(from: plain) < 0.05)
  }

  @Test func aBorderWithNoColourHasThatOfText() throws {
    #expect(try scratch.picture(of: "{color: red, children: [{height: 9, border: 2px solid}]}")[5, 0] == .red)
    #expect(try scratch.picture(of: "{color: red, borderTopWidth: 2}")[5, 0] == .red)
  }

  @Test func tintKeepsTheAlpha() throws {
    let picture = try scratch.picture(of: "{image: a.png, color: lime, tint: currentColor}")
    #expect(picture[5, 50] == .lime && picture[95, 50].isNear(Color(hex: 0x00FF00, opacity: 0.4)))
  }

  @Test func ownKeysBeatStyle() throws {
    #expect(try scratch.picture(of: "{backgroundColor: red, style: 'width: 1em; background: blue'}")[5, 5] == .red)
  }

  @Test func aCellCannotNameAFileWhereAColourIsMeant() throws {
    let scene = "canvas: {width: 8, height: 8}\ndata: [{a: 'url(a.png)', b: a.png}]\ncard: {background: "
    #expect(try scratch.prepared(scene + "'url({{b}})'}").picture(at: 0)[4, 4] == .red)
    let error = #expect(throws: RiffleError.self) { try scratch.prepared(scene + "'{{a}}'}").picture(at: 0) }
    #expect(error?.description.contains("only the scene can say url()") == true)
  }

  @Test func aCellBesideAURLCannotAddAnother() throws {
    let scene = "canvas: {width: 8, height: 8}\ndata: [{a: 'url(a.png)'}]\ncard: {background: 'url(black.png), {{a}}'}"
    let error = #expect(throws: RiffleError.self) { try scratch.prepared(scene).picture(at: 0) }
    #expect(error?.description.contains("only the scene can say url()") == true)
  }

  @Test func aCellInAnSVGInAURLStaysText() throws {
    let svg =
      "<svg xmlns='http://www.w3.org/2000/svg' width='8' height='8'><desc>{{a}}</desc><rect width='4' height='8'/></svg>"
    let scene = """
      canvas: {width: 8, height: 8}
      data: [{a: "R&D </desc><rect width='8' height='8'/><desc>"}]
      card:
        background: url("data:image/svg+xml,\(svg)")
      """
    #expect(try scratch.prepared(scene).picture(at: 0).box() == PixelRect(width: 4, height: 8))
  }

  @Test func aViewThatFillsASlotCanBeHidden() throws {
    #expect(try scratch.picture(of: "{display: none, background: red, text: a}").coverage == 0)
  }

  @Test func keysThatCanDoNothingAreReported() throws {
    let scene = "canvas: {width: 8, height: 8, background: red}\ncard: {content: {backdropFilter: blur(2px)}}"
    #expect(try scratch.prepared(scene).messages().contains { $0.contains("not the canvas") })
    #expect(try scratch.prepared(view: "{background: 'url()'}").messages().contains { $0.contains("url() is empty") })
  }

  @Test func aCardTakesBackgroundsBordersAndInsetShadows() throws {
    let keys =
      "background: 'url(a.png) 2px 3px / 9px, white', borderLeft: 5px solid teal, boxShadow: inset 0 9px 4px navy"
    let card = try scratch.prepared("card: {width: 100, height: 100, \(keys)}").picture(at: 0)
    #expect(try card == scratch.picture(of: "{\(keys)}") && card[2, 50] == Color(hex: 0x008080))
  }

  @Test(arguments: [
    "background: 'url(a.png) 0 0 / cover'", "background: 'url(a.png)'", "background: 'conic-gradient(red, blue)'",
    "background: red, maskImage: 'linear-gradient(black, black)'",
    "background: red, overflow: hidden, filter: sepia(1)",
    "background: red, clipPath: 'polygon(0 0, 100% 0, 100% 100%, 0 100%)'", "image: a.png, objectPosition: left",
    "boxShadow: inset 0 0 4px red",
  ])
  func paintRunsOnIntoTheBleed(keys: String) throws {
    let picture = try scratch.prepared("card: {width: 40, height: 40, bleed: 8, content: {\(keys)}}").picture(at: 0)
    #expect(
      picture.width == 56
        && [picture[0, 0], picture[55, 0], picture[0, 55], picture[55, 55]].allSatisfy { $0.alpha > 90 })
  }

  @Test func aPlacedBackgroundIsMeasuredFromTheTrimLine() throws {
    let card = "card: {width: 40, height: 40, bleed: 8, background: 'url(black.png) 2px 3px no-repeat'}"
    #expect(try scratch.prepared(card).picture(at: 0).box() == PixelRect(x: 10, y: 11, width: 4, height: 4))
  }

  /// A filtered backdrop spreads a change in the text under it, and the encoder must hear of that.
  @Test(arguments: [
    "backdrop-filter: blur(6px)", "background: red; mix-blend-mode: difference", "filter: blur(2px); background: #f008",
  ])
  func aUsedRendererWritesWhatAFreshOneDoes(css: String) throws {
    let used = Renderer(threads: 1)
    for word in ["a", "b", "c", "", "b"] {
      let glass = try View().style("position: absolute; inset: 0; " + css)
      let scene = Scene(
        card: Card(width: 60, height: 60, background: .white) {
          Column {
            Text(word).margin(20)
            glass
          }
        })
      #expect(try used.image(of: scene) == Renderer().image(of: scene))
    }
  }

  @Test(arguments: [
    "filter: blur(4px)", "backdropFilter: blur(4px)", "mixBlendMode: hue", "maskImage: 'conic-gradient(red, blue)'",
  ])
  func effectsCountAgainstThePaintingLimit(keys: String) throws {
    func check(_ keys: String) throws {
      let views = [String](repeating: "{position: absolute, inset: 0, background: red, \(keys)}", count: 20)
      let file = try scratch.write(
        "card: {width: 1000, height: 1000, content: {children: [\(views.joined(separator: ", "))]}}", to: "s.yaml")
      var limits = Limits()
      limits.canvasPixels = 3_000_000
      try Renderer(limits: limits).prepare(Scene(contentsOf: file), scale: 1).check()
    }
    try check("id: plain")
    let error = #expect(throws: RiffleError.self) { try check(keys) }
    #expect(error?.description.contains("million pixels") == true)
  }

  @Test func eachModifierSetsItsKey() throws {
    let (view, stops) = (View(), [ColorStop(.red), ColorStop(.blue)])
    let pairs: [(View, String)] = [
      (
        view.background(.conicGradient(.init(angle: 9, stops: stops))),
        "background: conic-gradient(from 9deg, red, blue)"
      ),
      (view.background(.image("a.png")).backgroundSize(.cover), "background-image: url(a.png); background-size: cover"),
      (
        view.backgroundPosition(.center).backgroundRepeat(.repeat, y: .noRepeat),
        "background-position: 50%; background-repeat: repeat-x"
      ),
      (
        view.backgroundClip(.text).backgroundOrigin(.contentBox),
        "background-clip: text; background-origin: content-box"
      ),
      (view.border(.top, width: 2, style: .dashed, color: .red), "border-top: 2px dashed red"),
      (view.outline(width: 2, color: .red, offset: 1), "outline: 2px solid red; outline-offset: 1px"),
      (view.shadow([Shadow(y: 2, color: .red).inset]), "box-shadow: inset 0 2px red"),
      (view.transform(.translate(x: .percent(5)), .skew(y: 3)), "transform: translateX(5%) skewY(3deg)"),
      (view.transformOrigin(.topLeft).zIndex(3).order(2), "transform-origin: top left; z-index: 3; order: 2"),
      (
        view.filter(.blur(2), .sepia(0.5)).backdropFilter(.invert(1)),
        "filter: blur(2px) sepia(50%); backdrop-filter: invert()"
      ),
      (
        view.mixBlendMode(.colorBurn).isolated().visible(false),
        "mix-blend-mode: color-burn; isolation: isolate; visibility: hidden"
      ),
      (
        view.maskImage(.image("a.png"), size: .contain, repeat: .space),
        "mask-image: url(a.png); mask-size: contain; mask-position: 0% 0%; mask-repeat: space"
      ),
      (view.clipPath(.circle(.length(5))), "clip-path: circle(5px)"),
      (view.objectFit(.scaleDown).objectPosition(.topLeft), "object-fit: scale-down; object-position: left top"),
      (view.tint(.red).imageRendering(.pixelated), "tint: red; image-rendering: pixelated"),
    ]
    for (modified, css) in pairs { #expect(try modified == view.style(css) && modified != view, "\(css)") }
    #expect(try Card().style("background-color: red").background == [.color(.red)])
  }

  @Test(arguments: [Double.nan, .infinity, -1e300])
  func aProgramsAwkwardNumberIsAnError(number: Double) throws {
    let (view, length) = (View(), Length.points(number))
    let views = [
      view.filter(.blur(number)), view.backdropFilter(.contrast(number)), view.transform(.scale(x: number)),
      view.transformOrigin(.init(x: length, y: 0)), view.backgroundSize(.size(width: length, height: nil)),
      view.backgroundPosition(.init(x: 0, y: length)), view.clipPath(.circle(.length(length))),
      view.border(.left, width: number), view.outline(width: number), view.outline(offset: number),
      view.maskImage(.linearGradient(colors: [.red], angle: number)), view.objectPosition(.init(x: length, y: 0)),
      view.background(.conicGradient(.init(angle: number, stops: [ColorStop(.red)]))),
    ]
    for view in views {
      #expect(throws: RiffleError.self) { try Renderer().image(of: Scene(card: Card(width: 9, height: 9) { view })) }
    }
  }

  /// Each `N` takes the number.
  @Test(arguments: [
    "margin-top: Nem; padding-left: N%; gap: N%", "inset: Nvw; position: absolute", "flex: N N Npx",
    "order: N; z-index: N",
    "width: calc(N% * N - Nin)", "height: clamp(Npx, N%, Nmm); box-sizing: content-box", "color: oklch(N N N / N)",
    "color: color-mix(in lch, red N%, lab(N N N))", "background: conic-gradient(from Ndeg at N% Npx, red Ndeg, blue)",
    "background: repeating-linear-gradient(Ndeg, red, N%, blue Npx)",
    "background: repeating-radial-gradient(Npx N%, red, blue N%)",
    "background: url(a.png) Npx N% / Npx",
    "background: url(a.png) 0 0 / N% Npx round space; image-rendering: pixelated",
    "background: linear-gradient(red, blue) N% 0 / Npx 3px space round", "border-top: Npx dashed", "border: Npx double",
    "border: Npx dotted; border-radius: N% / Npx", "border: 1px dashed; width: Npx; height: Npx; flex: none",
    "outline: Npx dotted", "outline: 1px dashed; outline-offset: Npx", "box-shadow: inset Npx Npx 2px Npx",
    "box-shadow: inset 0 0 Npx", "border-radius: 1px; box-shadow: 0 0 0 Npx", "transform: scale(N) scale(N, 1)",
    "transform: skew(Ndeg) translate(N%)", "transform: matrix(N, 1, 0, N, N, 0)", "scale: 1 N; filter: blur(9px)",
    "translate: Npx; rotate: Ndeg; transform-origin: N% Npx", "filter: blur(Npx)",
    "backdrop-filter: blur(Npx) contrast(N)",
    "filter: drop-shadow(Npx Npx) hue-rotate(Ndeg) saturate(N) opacity(N)", "backdrop-filter: drop-shadow(0 0 Npx)",
    "mask: url(a.png) Npx 0 / N%", "clip-path: circle(N% at Npx 0)", "clip-path: inset(Npx round N%)",
    "clip-path: polygon(N% 0, 0 Npx, 9px 9px)", "object-fit: none; object-position: N% Npx",
  ])
  func awkwardNumbersGiveAnErrorOrAPicture(css: String) throws {
    var drawn = 0
    for number in ["nan", "inf", "1e308", "-1000000", "-1", "0", "5e-324", "1e-7", "0.4", "1", "90", "1000000"] {
      let style = "style: '\(css.replacing("N", with: number))'"
      let view =
        "{children: [{background: teal, \(style), children: [{image: a.png, height: 9, \(style)}, {text: a}]}]}"
      do {
        #expect(try scratch.picture(of: view, width: 24, height: 24).width == 24)
        #expect(number != "nan" && number != "inf")
        drawn += 1
      } catch let error as RiffleError {
        #expect(error.kind == .input, "\(number): \(error)")
      }
    }
    #expect(drawn > 0)
  }

  @Test(arguments: [
    ("display: grid", "flexWrap"), ("gridTemplateColumns: 1fr", "no CSS grid"), ("float: left", "no floats"),
    ("display: inline", "no inline layout"), ("className: a", "no stylesheets"), ("html: a", "no HTML"),
    ("style: 'a {color: red}'", "no selectors"), ("color: var(--a)", "no custom properties"),
    ("position: fixed", "`absolute`"),
    ("style: 'margin-inline-start: 1px'", "name the side"), ("transform: rotateY(9deg)", "no depth"),
    ("clipPath: path(M0)", "maskImage"), ("width: inherit", "the value itself"), ("placeItems: center", "alignItems"),
    ("style: 'backgroud: red'", "did you mean \"background\""),
  ])
  func unsupportedCSSIsNamedWithWhatToUse(keys: String, remedy: String) throws {
    let error = #expect(throws: RiffleError.self) { try scratch.picture(of: "{\(keys)}") }
    #expect(error?.description.contains(remedy) == true, "\(String(describing: error))")
  }
}
