// swift-tools-version: 6.3
import Foundation
import PackageDescription

/// A module map over a Debian package's headers.
func system(_ name: String, pkgConfig: String? = nil, apt: [String]) -> Target {
  .systemLibrary(name: name, path: "Sources/System/\(name)", pkgConfig: pkgConfig, providers: [.apt(apt)])
}

/// C of our own: what Swift cannot call (variadics, `setjmp`, `#embed`) and the vector loops.
func shim(_ name: String, _ dependencies: [Target.Dependency] = []) -> Target {
  .target(name: name, dependencies: dependencies, path: "Sources/System/\(name)")
}

func module(_ name: String, _ dependencies: [Target.Dependency]) -> Target {
  .target(name: name, dependencies: dependencies)
}

/// Tests read their `Fixtures` and `__Snapshots__` from the source tree, so neither is a bundled resource.
func tests(_ name: String, _ dependencies: [Target.Dependency]) -> Target {
  let data = ["Fixtures", "__Snapshots__"].filter {
    FileManager.default.fileExists(atPath: "\(Context.packageDirectory)/Tests/\(name)/\($0)")
  }
  return .testTarget(name: name, dependencies: dependencies + ["TestSupport"], exclude: data)
}

let package = Package(
  name: "Riffle",
  products: [
    .executable(name: "riffle", targets: ["RiffleCLI"]),
    .library(name: "Riffle", targets: ["Riffle"]),
    .library(name: "RiffleTesting", targets: ["RiffleTesting"]),
  ],
  targets: [
    system("CGLib", pkgConfig: "glib-2.0", apt: ["libglib2.0-dev"]),
    system("CCairo", pkgConfig: "pangocairo", apt: ["libcairo2-dev", "libpango1.0-dev"]),
    system("CExpat", apt: ["libexpat1-dev"]),
    system("CYAML", pkgConfig: "yaml-0.1", apt: ["libyaml-dev"]),
    system("CSQLite", apt: ["libsqlite3-dev"]),
    system("CPostgres", apt: ["libpq-dev"]),
    system("CCurlHeaders", apt: ["libcurl4-openssl-dev"]),
    system("CMicroHTTPDHeaders", apt: ["libmicrohttpd-dev"]),
    system(
      "CImageLibraries",
      apt: [
        "libpng-dev", "zlib1g-dev", "libisal-dev", "libjpeg62-turbo-dev", "libwebp-dev", "libgif-dev", "liblcms2-dev",
        "libexif-dev", "libavif-dev",
      ]),
    shim("CPlatform"),
    shim("CKernels"),
    shim("CCodecs", ["CImageLibraries", "CKernels"]),
    shim("CCurl", ["CCurlHeaders"]),
    shim("CMicroHTTPD", ["CMicroHTTPDHeaders"]),
    shim("CTemplates"),
    shim("CPixelComparison", ["CImageLibraries"]),
    shim("CReportPage"),
    shim("CPlayground"),

    module("RiffleCore", []),
    module("RiffleSystem", ["RiffleCore", "CExpat", "CGLib", "CPlatform"]),
    module("RiffleSyntax", ["RiffleCore"]),
    module("RiffleViews", ["RiffleSyntax"]),
    module("RiffleMotion", ["RiffleCore"]),
    module("RiffleScene", ["RiffleViews", "RiffleMotion"]),
    module("RiffleCodecs", ["RiffleSystem", "CCodecs", "CImageLibraries"]),
    module("RiffleText", ["RiffleViews", "RiffleSystem", "CCairo"]),
    module("RiffleImages", ["RiffleText", "RiffleCodecs", "CCairo", "CKernels"]),
    module("RiffleDisplay", ["RiffleText", "RiffleImages"]),
    module("RiffleRaster", ["RiffleDisplay", "CCairo", "CKernels"]),
    module("RiffleVector", ["RiffleRaster", "CCairo"]),
    module("RiffleDocuments", ["RiffleScene", "RiffleSystem", "CYAML"]),
    module("RiffleTemplates", ["RiffleSystem", "CTemplates"]),
    module("Riffle", ["RiffleScene", "RiffleRaster", "RiffleVector", "RiffleCodecs", "RiffleDocuments"]),
    module("RiffleSnapshots", ["Riffle", "CPixelComparison", "CReportPage"]),
    module("RiffleTesting", ["RiffleSnapshots"]),
    module("RiffleNetwork", ["RiffleSystem", "CCurl"]),
    module("RiffleQueue", ["Riffle", "RiffleNetwork", "CSQLite", "CPostgres"]),
    module(
      "RiffleServer",
      ["RiffleQueue", "RiffleNetwork", "CImageLibraries", "RiffleTemplates", "CMicroHTTPD", "CPlayground"]),
    .executableTarget(
      name: "RiffleCLI",
      dependencies: [
        "CPlatform", "Riffle", "RiffleTemplates", "RiffleSnapshots", "RiffleNetwork", "RiffleQueue", "RiffleServer",
      ]),

    .target(name: "TestSupport", dependencies: ["RiffleSystem"], path: "Tests/TestSupport"),
    tests("RiffleSystemTests", ["RiffleSystem"]),
    tests("RiffleViewsTests", ["RiffleViews"]),
    tests("RiffleMotionTests", ["RiffleMotion", "RiffleScene"]),
    tests("RiffleCodecsTests", ["RiffleCodecs"]),
    tests("RiffleDocumentsTests", ["RiffleDocuments"]),
    tests("RiffleTests", ["Riffle"]),
    tests("RiffleGoldenTests", ["RiffleTesting", "RiffleTemplates"]),
    tests("RiffleSnapshotsTests", ["RiffleSnapshots", "RiffleTesting"]),
    tests("RiffleQueueTests", ["RiffleQueue"]),
    tests("RiffleServerTests", ["RiffleServer"]),
    tests("RiffleCLITests", ["Riffle", "RiffleTemplates", "RiffleCLI"]),
    .testTarget(name: "ReleaseClientTests", dependencies: ["Riffle", "RiffleTesting"], packageAccess: false),
  ],
  cLanguageStandard: .gnu2x
)

// Only CI sets this: elsewhere a newer library's deprecation must not stop the build. The client of 0.1 is left out,
// since its `@unknown default` rightly warns of each case that an open enum has gained.
if Context.environment["RIFFLE_WARNINGS"] == "errors" {
  for target in package.targets where target.name.hasPrefix("Riffle") {
    target.swiftSettings = [.treatAllWarnings(as: .error)]
  }
}
