import Riffle
import TestSupport
import Testing

struct RowChoiceTests {
  private static let files = [
    "templates/post.yaml": "data: posts\ncanvas: {width: 8, height: 8, background: '{{color}}', id: '{{$slug}}'}",
    "templates/posts/a.md": "---\ncolor: red\n---", "templates/posts/b.md": "---\ncolor: blue\n---",
    "templates/chips.yaml":
      "canvas: {width: 8, height: 8, children: [{each: '{{tags}}', as: t, height: 4, background: '{{t}}'}]}",
  ]

  @Test func aURLChoosesARowByItsValue() throws {
    let site = try Site(Self.files)
    #expect(try site.get("/v1/templates/post.png?row=$slug=b").color() == .pureBlue)
    _ = try site.get("/v1/templates/post.png?row=$slug=c").problem(404)
    try site.scratch.write("---\ncolor: blue\n---", to: "templates/posts/c.md")
    #expect(try site.get("/v1/templates/post.png?row=$slug=c").color() == .pureBlue)
    #expect(try site.get("/v1/templates/post.png?where=color=='blue'").color() == .pureBlue)
    _ = try site.get("/v1/templates/post.png?where=color=='green'").problem(404)
  }

  @Test func theFirstRowNeverStandsInSilently() throws {
    let site = try Site(Self.files)
    #expect(try site.get("/v1/templates/post.png").headers["riffle-warnings"] == nil)
    for query in ["$slug=nope", "$slug=b", "slug=b"] {
      #expect(try site.get("/v1/templates/post.png?\(query)").headers["riffle-warnings"] == "1", "\(query)")
    }
  }

  @Test func eachTakesAListFromTheURL() throws {
    let picture = try Site(Self.files).get("/v1/templates/chips.png?tags=red,blue").picture()
    #expect([picture[4, 1], picture[4, 6]] == [.pureRed, .pureBlue])
  }

  @Test func aStrangerCannotRunAnExpression() throws {
    let site = try Site(Self.files) { ($0.token, $0.hasPublicTemplates) = ("sesame", true) }
    _ = try site.get("/v1/templates/post.png?where=true").problem(403)
    #expect(
      try site.get("/v1/templates/post.png?where=true", headers: ["Authorization": "Bearer sesame"]).status == 200)
  }
}
