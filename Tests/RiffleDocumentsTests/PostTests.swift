import FoundationEssentials
import RiffleCore
import RiffleDocuments
import TestSupport
import Testing

@Suite struct PostTests {
  private func sample(_ text: String, _ posts: [String: String]) -> Sample {
    Sample(
      "data: posts\ncard: {content: {text: \"\(text)\"}}",
      files: Dictionary(uniqueKeysWithValues: posts.map { ("posts/\($0)", $1) }))
  }

  @Test func foldersAsHugoJekyllAndAstroKeepThem() throws {
    let posts = sample(
      "{{$slug}}|{{$path}}|{{title}}|{{date}}|{{tags}}",
      [
        "2026-03-02-jekyll.markdown": "---\ntitle: J\ntags: [a, b]\n---\nBody",
        "astro.mdx": "\u{FEFF}\r\n--- \r\ntitle: 'A: 1'\r\nslug: own\r\n---\r\n",
        "bundle/index.md": "+++\ntitle = \"H\"\ndate = 2026-01-05T10:00:00Z\ntags = [\"c\"]\n+++\n",
        "json.md": "{\n\"title\": \"S\"\n}\n", "_index.md": "---\ntitle: List\n---\n", "README.md": "# About\n",
        "bundle/cover.png": "", ".trash/old.md": "---\ntitle: Old\n---\n",
      ])
    #expect(
      try posts.texts() == [
        "jekyll|2026-03-02-jekyll.markdown|J|2026-03-02|a, b", "own|astro.mdx|A: 1||",
        "bundle|bundle/index.md|H|2026-01-05T10:00:00Z|c", "json|json.md|S||",
      ])
    #expect(try posts.document().warnings.map(\.location?.file) == ["posts/README.md"])
  }

  @Test func theBodyIsItsWords() throws {
    let post =
      "---\n---\n# Hi &amp; bye\n\nA **bold**\n[link](http://x.test) ![alt](a.png){{< x >}}{% y %}<br>.\n\n---\n- z"
    #expect(try sample("{{$body}}", ["a.md": post]).texts() == ["Hi & bye\nA bold link .\nz"])
  }

  @Test func aPictureIsRelativeToItsPost() throws {
    let sample = Sample(
      "data: posts\ncard: {content: {image: '{{cover}}'}}", files: ["posts/a/index.md": "---\ncover: c.png\n---"])
    #expect(try sample.view().image?.source == "posts/a/c.png")
  }

  @Test(arguments: [
    ("---\ntitle: a\n", "b.md:1", "never closed"), ("---\nx: 1\ntitle: a: b\n---", "b.md:3", "YAML"),
    ("+++\nx = 1\ntitle = a\n+++", "b.md:3:9", "not in quotes"),
    ("+++\ntitle = 'a'\ntitle = 'b'\n+++", "b.md:3", "duplicate"),
    ("---\n- a\n---", "b.md:1", "a list"),
    ("+++\ntitle = " + String(repeating: "[", count: 9999) + "\n+++", "b.md:2", "limit"),
  ])
  func aBadPostCostsOnlyItself(post: String, place: String, cause: String) throws {
    let posts = sample("{{title}}", ["a.md": "---\ntitle: ok\n---", "b.md": post])
    #expect(try posts.texts().first == "ok")
    posts.expectError(place, cause, "row 2")
  }

  @Test func tomlIsReadAsPythonReadsIt() throws {
    let toml = #"""
      # A comment
      a = "tab\t \"q\" \u00e9 \U0001F600 # no comment" # comment
      'b c' = 'C:\path'
      long = """
      one \
         two "" ""quoted"""""
      raw = '''x ' y'''
      n = 1_000
      empty = ""
      list = [ 1, [2, "x"],  # comment
        {k = "v", d.e = "w"}, ]
      dotted . key = 3
      [params.cover]
      image = "i"
      [[authors]]
      name = "A"
      [authors.site]
      url = "u"
      [[authors]]
      name = "B"
      """#
    let script = """
      import json, sys, tomllib
      def leaves(value, path):
          if isinstance(value, (dict, list)):
              for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
                  yield from leaves(inner, f"{path}['{key}']" if path else f"`{key}`")
          else:
              yield [path, str(value)]
      print(json.dumps(list(leaves(tomllib.loads(sys.stdin.read()), ""))))
      """
    let output = try Subprocess.run(["/usr/bin/python3", "-c", script], input: Array(toml.utf8)).output
    let leaves = try JSONDecoder().decode([[String]].self, from: Data(output.utf8))
    try #require(leaves.count == 16)
    for leaf in leaves {
      #expect(try sample("{{= \(leaf[0])}}", ["a.md": "+++\n\(toml)\n+++"]).texts() == [leaf[1]], "\(leaf[0])")
    }
  }
}
