import RiffleCore
import RiffleViews
import Testing

struct ValidationTests {
  private static let badViews: [(View, String)] = [
    (View().frame(width: .points(.nan)), "width is nan"),
    (View().frame(maxHeight: .percent(-5)), "maxHeight is -5%"),
    (View().aspectRatio(0), "aspectRatio is 0"),
    (View().padding(left: -1), "padding is -1"),
    (View().margin(top: 2e6), "margin is 2000000"),
    (View().flexGrow(.infinity), "flexGrow is inf"),
    (View().opacity(1.5), "opacity is 1.5"),
    (View().shadow(blur: -2), "a shadow's blur is -2"),
    (View().background(.linearGradient(colors: [.white], angle: .nan)), "a gradient's angle is nan"),
    (View().background(.radialGradient(colors: [])), "a gradient has no colours"),
    (View().fontSize(0), "fontSize is 0"),
    (View().fontSize(4097), "fontSize is 4097"),
    (View().textShadow(x: .nan), "a shadow's x is nan"),
    (Text("a", maxLines: 0).view, "maxLines is 0"),
    (Text(spans: [.styled("a", fontWeight: 1001)]).view, "a span's fontWeight is 1001"),
    (Image("a.png", focus: Point(x: 0, y: 2)).view, "focus is 2"),
  ]

  private func message(_ view: View, _ limits: Limits = Limits()) -> String? {
    do {
      try view.validate(limits: limits)
      return nil
    } catch {
      return "\(error)"
    }
  }

  @Test(arguments: badViews) func aBadNumberIsNamed(view: View, cause: String) throws {
    let error = try #require(message(Column { view.id("bad") }.view))
    #expect(error.hasPrefix("error: view \"bad\": \(cause)"))
  }

  @Test func theEndsOfEachRangeAreAllowed() {
    #expect(message(View().margin(-1e6).frame(width: 0, height: 1e6).opacity(0).fontSize(4096)) == nil)
  }

  @Test func nestingIsLimited() {
    var view = View()
    for _ in 1..<64 { view = View(.box([view])) }
    #expect(message(view) == nil)
    #expect(message(View(.box([view])))?.contains("64 levels of nesting") == true)
  }

  @Test func sharedSubtreesCountEachTimeAndStopTheWalkEarly() {
    var view = View()
    for _ in 1..<60 { view = View(.box([view, view])) }
    #expect(message(view)?.contains("20,000 views") == true)
  }

  @Test func textLengthCountsCharactersAcrossSpans() {
    var limits = Limits()
    limits.textLength = 4
    #expect(message(Text("日本語だ").view, limits) == nil)
    #expect(message(Text(spans: ["ab", "cd", .icon("a.svg")]).view, limits)?.contains("4 characters") == true)
  }
}
