import RiffleCore
import RiffleSyntax
import RiffleViews
import TestSupport
import Testing

@Suite struct CSSTests {
  private let red = Color(hex: 0xFF0000)
  private let blue = Color(hex: 0x0000FF)

  private func fills(_ css: String) throws -> [Fill] { try Sample("card: {background: '\(css)'}").card().background }

  private static let colors: [(String, UInt32)] = [
    ("#f80", 0xFF88_00FF), ("#F808", 0xFF88_0088), ("#0000004d", 0x4D), ("transparent", 0),
    ("RebeccaPurple", 0x6633_99FF),
    ("rgb(1, 2, 3)", 0x0102_03FF), ("rgba(1,2,3,.5)", 0x0102_0380), ("rgb(100% 50% 0% / 20%)", 0xFF80_0033),
    ("rgb(300, -5, 0)", 0xFF00_00FF), ("hsl(0.5turn 100% 50% / 0)", 0x00FF_FF00), ("hsla(-120, 100%, 50%, 1)", 0xFFFF),
  ]

  @Test(arguments: colors)
  func color(css: String, rgba: UInt32) throws {
    #expect(try fills(css) == [.color(Color(hex: rgba >> 8, opacity: Double(rgba & 255) / 255))])
  }

  /// No channel here lies halfway between two levels, where Pillow's rounding follows floating-point noise.
  @Test func namesAndHuesAgreeWithPillow() throws {
    let script = """
      from PIL import ImageColor as c
      hues = [f"hsl({h}, {s}%, {l}%)" for h in range(0, 360, 23) for s, l in ((100, 49), (37, 81), (63, 22))]
      for name in [*c.colormap, *hues]:
          print('"%s",#%02x%02x%02x' % (name, *c.getrgb(name)))
      """
    let rows = try Subprocess.run(["/usr/bin/python3", "-c", script]).output
    let views = try Sample(view: "{color: '{{css}}', background: '{{hex}}'}", data: "css,hex\n" + rows).views()
    #expect(views.count == 196)
    for view in views { #expect(view.appearance.background == [.color(try #require(view.textStyle.color))]) }
  }

  @Test func linearGradients() throws {
    let stops = [ColorStop(red), ColorStop(blue)]
    let directions: [(String, LinearGradient.Direction)] = [
      ("", .angle(180)), ("45deg,", .angle(45)), ("-0.25turn,", .angle(-90)), ("to left,", .angle(270)),
      ("to top right,", .corner(right: true, bottom: false)), ("to left bottom,", .corner(right: false, bottom: true)),
    ]
    for (css, direction) in directions {
      #expect(
        try fills("linear-gradient(\(css) red, blue)") == [.linearGradient(.init(direction: direction, stops: stops))])
    }
    let placed = [ColorStop(red, at: .percent(10)), ColorStop(red, at: 20), ColorStop(blue)]
    #expect(
      try fills("linear-gradient(rgb(255, 0, 0) 10% 20px, #00f), red") == [
        .linearGradient(.init(stops: placed)), .color(red),
      ])
  }

  @Test func radialGradients() throws {
    let stops = [ColorStop(red), ColorStop(blue)]
    let shapes: [(String, RadialGradient)] = [
      ("", .init(stops: stops)), ("40px,", .init(isCircle: true, extent: .radii(40, 40), stops: stops)),
      ("circle closest-side at top,", .init(isCircle: true, extent: .closestSide, centerY: .percent(0), stops: stops)),
      ("at bottom left,", .init(centerX: .percent(0), centerY: .percent(100), stops: stops)),
      ("50% 9px at 3px 7%,", .init(extent: .radii(.percent(50), 9), centerX: 3, centerY: .percent(7), stops: stops)),
    ]
    for (css, gradient) in shapes {
      #expect(try fills("radial-gradient(\(css) red, blue)") == [.radialGradient(gradient)])
    }
  }

  @Test(arguments: [
    "#12345", "#ggg", "ff0000", "rgb(1, 2)", "rgb(1px, 2, 3)", "linear-gradient(red)", "linear-gradient(to, red, blue)",
    "linear-gradient(to left right, red, blue)", "linear-gradient(red 1ex, blue)", "conic-gradient(red 1px, blue)",
    "radial-gradient(circle 50%, red, blue)", "radial-gradient(at, red, blue)", "linear-gradient(red, blue",
    "url(a.png) / cover", "url(a.png) url(b.png)", "linear-gradient(in rgb, red, blue)", "red blue",
    "linear-gradient(red 1e9px, blue)", "red,", "",
  ])
  func rejected(css: String) { Sample("card: {background: '\(css)'}").expectError("s.yaml:2:20", "background needs") }
}
