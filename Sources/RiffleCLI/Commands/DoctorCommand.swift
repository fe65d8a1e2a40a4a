import Riffle
import RiffleCodecs
import RiffleRaster
import RiffleSystem
import RiffleText

extension Command {
  static let doctor = Command(
    name: "doctor", summary: "List the versions, libraries and fonts in use, and what is missing", options: [.json],
    examples: ["riffle doctor"]
  ) { arguments in
    let versions = RasterLibraries.versions.merging(CodecLibraries.versions) { first, _ in first }.sorted { $0 < $1 }
    let groups = [("libraries", Dependency.libraries), ("fonts", Dependency.fonts), ("programs", Dependency.programs)]
    let isWhole = groups.allSatisfy { $0.1.allSatisfy { $0.path != nil || $0.isOptional } }
    if arguments.has(.json) {
      let list = versions.map { JSON.object(["name": $0.key, "version": $0.value]) }
      try Console.print(
        JSON.object([
          "version": riffleVersion, "bundle": BundleFolder.path, "ok": isWhole, "versions": list,
          "libraries": groups[0].1.map(\.json), "fonts": groups[1].1.map(\.json), "programs": groups[2].1.map(\.json),
        ]))
    } else {
      var lines = ["riffle \(riffleVersion)" + (BundleFolder.path.map { ", with the bundle's files in \($0)" } ?? "")]
      lines += ["", "versions"] + versions.map { "  \($0.key) \($0.value)" }
      for (title, dependencies) in groups { lines += ["", title] + dependencies.map { "  " + $0.line } }
      try Console.print(lines.joined(separator: "\n"))
    }
    return isWhole ? .success : .failure
  }
}

/// Something that Riffle looks for while it runs.
private struct Dependency {
  let name: String
  let purpose: String
  let package: String
  /// Nil if it is missing.
  let path: String?
  var isOptional = false

  static var libraries: [Dependency] {
    [LoadedLibrary.rsvg, .avif, .pixbuf, .icu, .qrencode, .zip, .md4c, .qpdf, .httpd, .curl, .sqlite, .postgres].map {
      Dependency(name: $0.file, purpose: $0.purpose, package: $0.package, path: $0.path.flatMap { Path.resolved($0) })
    }
  }

  static var fonts: [Dependency] {
    [
      ("Inter", "text with no fontFamily", "fonts-inter"), ("Noto Sans", "most other scripts", "fonts-noto-core"),
      ("Noto Sans CJK JP", "Chinese, Japanese and Korean", "fonts-noto-cjk"),
      ("Noto Sans Mono", "monospace", "fonts-noto-mono"), ("Noto Color Emoji", "emoji", "fonts-noto-color-emoji"),
    ].map { family, purpose, package in
      let faces = InstalledFonts.shared.faces.filter { $0.families.contains(family) }
      let face = faces.first { $0.style == "Regular" } ?? faces.first
      return Dependency(name: family, purpose: purpose, package: package, path: face?.file)
    }
  }

  static var programs: [Dependency] {
    let path = Environment.program(named: "ffmpeg")
    return [Dependency(name: "ffmpeg", purpose: "video", package: "ffmpeg", path: path, isOptional: true)]
  }

  var line: String { "\(name), for \(purpose): " + (path ?? "missing; install the package \(package)") }

  var json: JSON { .object(["name": name, "purpose": purpose, "package": package, "path": path]) }
}
