import Riffle
import TestSupport
import Testing

struct DoctorTests {
  private let scratch: Scratch

  init() throws { scratch = try Scratch() }

  @Test func itNamesWhatThePackageManagerInstalled() throws {
    let report = try scratch.riffle("doctor")
    #expect(report.status == 0 && !report.output.contains("missing"))
    let cairo = try Subprocess.run(["pkg-config", "--modversion", "cairo"]).output.trimmed
    #expect(report.output.contains("Cairo \(cairo)\n"))
    let files = try Subprocess.run(["dpkg-query", "-L", "librsvg2-2", "fonts-inter"]).output.split(separator: "\n")
    for name in ["librsvg-2.so.2,", "Inter,"] {
      let line = try #require(report.output.split(separator: "\n").first { $0.hasPrefix("  " + name) })
      #expect(files.contains { line.hasSuffix(": " + $0) }, "\(line)")
    }
  }

  @Test func aLibraryThatCannotBeLoadedFailsItAndAMissingFFmpegDoesNot() throws {
    let lenient = try scratch.riffle("doctor", environment: ["PATH": scratch.folder])
    #expect(lenient.status == 0 && lenient.output.contains("missing; install the package ffmpeg"))

    try scratch.write("not a library", to: "lib/libpq.so.5")
    let broken = ["LD_LIBRARY_PATH": scratch.path("lib")]
    let report = try scratch.riffle("doctor", environment: broken)
    #expect(report.status == 1 && report.output.contains("missing; install the package libpq5"))
    let use = try scratch.riffle("queue", "list", "--queue", "postgres:///none", environment: broken)
    #expect(use.status == 3 && use.errors.contains("install the package libpq5"))
  }
}
