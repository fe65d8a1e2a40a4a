import RiffleCore
import RiffleSystem

/// The fonts that a scene brings, by family. Threads and rows share it.
package final class FontSet: Sendable {
  /// The faces of a family in the order they are tried for one weight and slant.
  struct Family {
    /// Those that suit best. There are several if the font is cut into subsets.
    var best: [FontFace] = []
    var others: [FontFace] = []
  }

  private struct Request: Hashable {
    var name: String
    var weight: Int
    var isItalic: Bool
  }

  package static let empty = FontSet([])

  private static let generics = [
    "sans-serif": "Inter", "system-ui": "Inter", "serif": "Noto Serif", "monospace": "Noto Sans Mono CJK JP",
  ]

  /// A face is here once for each of its family's shortened names too.
  package let faces: [FontFace]
  private let byFamily: [String: [FontFace]]
  /// A family may have thousands of files, which are too many to sort for every row.
  private let sorted = Monitor(LRUCache<Request, Family>(budget: 256))

  init(_ given: [FontFace]) {
    faces = given + given.underShortenedNames
    byFamily = faces.groupedByFamily
  }

  func has(family name: String) -> Bool { byFamily[name.lowercased()] != nil }

  /// The scene's own faces of a family, or else the installed ones. It is empty if there are neither.
  func family(_ name: String, weight: Int, isItalic: Bool) -> Family {
    let request = Request(name: name.lowercased(), weight: weight, isItalic: isItalic)
    if let family = sorted.update({ $0.value(for: request) }) { return family }
    let family = sort(for: request)
    // The key of a cache that outlives the scene must be small.
    if name.utf8.count < 256 { sorted.update { $0.insert(family, for: request) } }
    return family
  }

  private func sort(for request: Request) -> Family {
    func mismatch(_ face: FontFace) -> (Int, Int, Int) {
      face.mismatch(weight: request.weight, isItalic: request.isItalic)
    }
    var faces = byFamily[request.name] ?? []
    // "Inter Black" joins the installed Inter, and does not replace it.
    if faces.allSatisfy(\.hasShortenedName),
      let installed = InstalledFonts.shared.family(Self.generics[request.name] ?? request.name),
      let nearest = installed.nearest(weight: request.weight, isItalic: request.isItalic)
    {
      faces = installed.filter { mismatch($0) == mismatch(nearest) } + faces
    }
    // Every subset has a space and an A. The Latin one goes first, so that its letters are kerned with those.
    let ranked = faces.enumerated().map { index, face in
      let ((width, slant, weight), hasLatin) = (mismatch(face), face.has("a") && face.has("z"))
      return (rank: (width, slant, weight, face.hasShortenedName ? 1 : 0, hasLatin ? 0 : 1, index), face: face)
    }
    let order = ranked.sorted { $0.rank < $1.rank }.map(\.face)
    // A variable font at the weight is as good as a static one.
    func suitsBest(_ face: FontFace) -> Bool {
      let (own, best) = (mismatch(face), mismatch(order[0]))
      return (own.0, own.1, own.2 / 2) == (best.0, best.1, best.2 / 2)
    }
    let best = order.prefix(while: suitsBest)
    return Family(best: Array(best), others: Array(order[best.count...]))
  }
}
