import Riffle
import TestSupport
import Testing

struct TemplatingCommandTests {
  private static let blog = """
    data: posts
    name: "{{$slug}}"
    folder: "{{= date(date, 'y/MM')}}"
    card: {width: 60, height: 20, content: {text: "{{title}}"}}
    """
  private let scratch: Scratch

  init() throws {
    scratch = try Scratch([
      "blog.yaml": Self.blog, "posts/2026-03-02-a.md": "---\ntitle: A\n---\n",
      "posts/2026-04-02-b.md": "---\ntitle: B\n---\n",
    ])
  }

  @Test(arguments: [
    "https://example.org/t/A-17?x=1&y=2", "0123456789", "Grüße 日本", String(repeating: "long ", count: 60) + ".",
  ])
  func zbarReadsAQRCodeBack(text: String) throws {
    try scratch.write(
      "card: {width: 400, height: 400, content: {qr: {text: '{{t}}', correction: high}}}", to: "qr.yaml")
    #expect(try scratch.riffle("render", "qr.yaml", "--set", "t=\(text)", "-o", "qr.png", "--strict").status == 0)
    #expect(
      try Subprocess.run(["zbarimg", "-q", "--nodbus", "--raw", "-1", "-Sbinary", scratch.path("qr.png")]).output
        == text)
  }

  @Test func aJobBringsItsPostsAndKeepsItsFolders() throws {
    #expect(try scratch.riffle("render", "blog.yaml", "-o", "direct").status == 0)
    #expect(try scratch.riffle("queue", "add", "blog.yaml", "-o", "queued", "--queue", "q.db").status == 0)
    #expect(
      try scratch.riffle("queue", "add", "blog.yaml", "-o", "some/", "--where", "title == 'B'", "--queue", "q.db")
        .status == 0)
    try Disk.remove(scratch.path("posts"))
    let work = try scratch.riffle("work", "--drain", "--queue", "q.db")
    #expect(try Disk.files(under: scratch.path("queued")) == ["2026/03/a.png", "2026/04/b.png"], "\(work.errors)")
    #expect(try Disk.files(under: scratch.path("some")) == ["2026/04/b.png"])
    #expect(try scratch.bytes("queued/2026/04/b.png") == scratch.bytes("direct/2026/04/b.png"))
  }

  @Test func snapshotsTakeFoldersAndSomeRows() throws {
    #expect(try scratch.riffle("snapshot", "record", "blog.yaml").status == 0)
    #expect(try scratch.riffle("snapshot", "approve", "blog.yaml", "--where", "title == 'B'").status == 0)
    let whole = try scratch.riffle("snapshot", "verify", "blog.yaml")
    #expect(whole.status == 0, "\(whole.errors)")
    try Disk.remove(scratch.path("posts/2026-03-02-a.md"))
    #expect(try scratch.riffle("snapshot", "verify", "blog.yaml").status == 1, "its baseline is an orphan")
  }

  @Test func aWatchNoticesANewPost() throws {
    let script = """
      "$0" render blog.yaml -o out --watch --changed & trap "kill $!" EXIT
      await() { for _ in $(seq 600); do [ -e "$1" ] && return; sleep 0.1; done; exit 1; }
      await out/2026/04/b.png
      printf -- '---\\ntitle: C\\n---\\n' > posts/2026-05-02-c.md
      await out/2026/05/c.png
      """
    #expect(try Subprocess.run(["bash", "-c", script, Locations.riffle], in: scratch.folder).status == 0)
  }
}
