import RiffleCore
import RiffleSystem

/// A line of `paint_cases.yaml`: one view, of which Chromium has drawn a picture.
package struct PaintCase: Sendable, CustomStringConvertible {
  package static let folder = "\(Locations.project)/Tests/RiffleTests/Fixtures"
  package static let (width, height) = (96, 72)

  package static let all = ((try? Disk.read("\(folder)/paint_cases.yaml")) ?? []).split(separator: 0x0A).dropFirst()
    .map { line in
      let parts = String(decoding: line, as: UTF8.self).split(separator: ": {", maxSplits: 1)
      return PaintCase(description: String(parts[0]), keys: String(parts[1].dropLast()))
    }

  package var description: String
  private var keys: String

  package var picturePath: String { "\(Self.folder)/paint/\(description).png" }

  /// The keys of a view that fills the picture and holds the case.
  package var cell: String {
    let stripes = "linear-gradient(90deg, #c33 20px, #fd5 0 38px, #123 0 58px, #3a9 0 76px, #ccc 0)"
    let under = description.hasPrefix("backdrop") || description.hasPrefix("blend") ? stripes : "white"
    let own =
      keys.hasPrefix("style")
      ? keys.replacing("\"", with: "\"flex-grow: 1; ", maxReplacements: 1) : "flexGrow: 1, " + keys
    return
      "padding: 12, background: '\(under)', children: [{\(own.replacing("paint.png", with: Self.folder + "/paint.png"))}]"
  }
}
