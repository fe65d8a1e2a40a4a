import Glibc
import Riffle
import TestSupport
import Testing

/// Each file outside is a good one, so only the fence can be what keeps it out.
struct FenceTests {
  private let site: Site

  init() throws {
    site = try Site(
      [
        "secret.svg": square("blue"), "secret.csv": "color\nblue\n", "secret.yaml": Site.swatch,
        "templates-old/secret.svg": square("blue"), "templates/.secret.svg": square("blue"),
        "templates/art/own.svg": square("red"),
      ], hasQueue: true)
    let links = [
      "link.svg": "../secret.svg", "link.yaml": "../secret.yaml", "up": "..", "old": "../templates-old",
      "alias.svg": "art/own.svg",
    ]
    for (name, target) in links { symlink(target, site.scratch.path("templates/\(name)")) }
  }

  @Test func readsWhatIsInside() throws {
    for path in ["art/own.svg", "./art/../art/own.svg", "alias.svg"] {
      #expect(try site.get("/v1/templates/framed.png?photo=\(path)").color() == .pureRed)
    }
  }

  @Test func readsNoImageOutside() throws {
    mkfifo(site.scratch.path("templates/pipe.svg"), 0o600)
    let absolute = site.scratch.path("secret.svg")
    let paths = [
      "../secret.svg", "art/../../secret.svg", absolute, "file://\(absolute)", "link.svg", "up/secret.svg",
      "old/secret.svg",
      "../templates/art/own.svg", ".secret.svg", "../absent.svg", "pipe.svg", "art",
    ]
    for path in paths {
      let answers = [
        try site.get("/v1/templates/framed.png?photo=\(path)"),
        try site.post("/v1/render", Site.framed.replacing("{{photo}}", with: path)),
        try site.post("/v1/jobs?set.photo=\(path)", Site.framed),
      ]
      for answer in answers {
        #expect(try answer.problem(422).detail.hasSuffix("no such file in the server's templates folder"), "\(path)")
      }
    }
  }

  @Test func forgetsAFileThatMovesOutside() throws {
    let url = "/v1/templates/framed.png?photo=art/own.svg"
    #expect(try site.get(url).color() == .pureRed)
    try Disk.move(site.scratch.path("templates/art"), to: site.scratch.path("art"))
    symlink("../art", site.scratch.path("templates/art"))
    _ = try site.get(url).problem(422)
  }

  @Test func readsNoSceneOrDataOutside() throws {
    for name in ["..%2Fsecret", "link", "up/secret"] {
      _ = try site.get("/v1/templates/\(name).png").problem(404)
      _ = try site.get("/v1/sources/\(name)").problem(404)
      _ = try site.post("/v1/render?beside=\(name)", Site.swatch).problem(404)
    }
    #expect(
      try site.post("/v1/render", Site.swatch + "data: ../secret.csv").problem(422).detail.contains("templates folder"))
    #expect(try !site.get("/v1/templates").text.contains("\"link\""))
  }

  @Test func readsNoFontOutside() throws {
    let installed = try Subprocess.run(["fc-match", "--format", "%{file}", "Inter"]).output
    let font = try Disk.read(installed)
    try site.scratch.write(font, to: "fonts/a.otf")
    try site.scratch.write(font, to: "templates/own/a.otf")
    try Disk.makeFolder(site.scratch.path("templates/linked"))
    symlink("../../fonts/a.otf", site.scratch.path("templates/linked/a.otf"))
    #expect(try site.post("/v1/render", Site.swatch + "fonts: [own]").status == 200)
    for path in ["../fonts", "../fonts/a.otf", "up/fonts", "linked", "linked/a.otf", site.scratch.path("fonts")] {
      _ = try site.post("/v1/render", Site.swatch + "fonts: ['\(path)']").problem(422)
    }
  }

  @Test func followsNoReferenceInAnSVG() throws {
    let host = try PictureHost()
    let png = try site.scratch.write(Bitmap(width: 8, height: 8, fill: .pureBlue).png(), to: "secret.png")
    let style = try site.scratch.write("rect { fill: blue }", to: "secret.css")
    let parts = ["../secret.png", png, "file://\(png)", host.url("/a.svg")].map {
      "<image width='8' height='8' href='\($0)'/>"
    }
    for part in parts + ["<style>@import url('file://\(style)');</style>"] {
      try site.scratch.write(square("red").replacing("</svg>", with: part + "</svg>"), to: "templates/a.svg")
      #expect(try site.get("/v1/templates/framed.png?photo=a.svg").color() == .pureRed, "\(part)")
    }
    #expect(host.asked.isEmpty)
  }

  @Test func readsNothingWithNoTemplatesFolder() throws {
    let bare = try Site { $0.templates = nil }
    let problem = try bare.post("/v1/render?set.photo=\(site.scratch.path("secret.svg"))", Site.framed).problem(422)
    #expect(problem.remedy?.contains("--templates") == true)
  }
}
