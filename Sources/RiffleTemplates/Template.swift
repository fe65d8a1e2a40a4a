internal import CTemplates
import RiffleCore
import RiffleSystem

/// A working scene with its data and artwork, built into the binary.
package struct Template: Sendable {
  package let name: String
  /// One line, with no full stop.
  package let summary: String
  /// The format that shows it best: `png`, or `webp` or `mp4` if it moves.
  package let format: String

  /// The name of the scene among ``files``.
  package static let sceneFile = "scene.yaml"

  package static let all = [
    Template(name: "link-preview", summary: "A 1200 × 630 picture for a shared link", format: "png"),
    Template(name: "blog", summary: "A link preview for each Markdown post in a folder", format: "png"),
    Template(name: "badge", summary: "A name badge with a QR code, ready to print", format: "png"),
    Template(name: "profile", summary: "Dating-style profiles with LIKE and NOPE overlays", format: "webp"),
    Template(
      name: "trading-card", summary: "A game card with inline icons, which flips and zooms away", format: "webp"),
    Template(name: "playing-card", summary: "A deck of 52, with pips, court cards and a back", format: "png"),
    Template(name: "deck", summary: "A small game with bleed, backs and pages, ready to print", format: "png"),
    Template(name: "flashcard", summary: "A word that flips to its meaning", format: "webp"),
    Template(name: "product", summary: "A product with its price, rating and badge", format: "png"),
    Template(name: "swipe", summary: "A film of a card stack: drags, a flick and an undo", format: "webp"),
    Template(name: "pick-a-card", summary: "Eight symbol cards face down, and a tap that turns one", format: "webp"),
    Template(name: "promo", summary: "A deal, a fan, a flip with a glint and a rising title", format: "mp4"),
    Template(name: "year-in-review", summary: "Counters and bars that run up to each row's numbers", format: "mp4"),
  ]

  /// The scene, then its data and its artwork.
  package var files: [(name: String, bytes: [UInt8])] {
    var (files, index) = ([(name: String, bytes: [UInt8])](), 0)
    while let file = riffle_template_file(index)?.pointee {
      index += 1
      guard String(cString: file.folder) == name else { continue }
      files.append((String(cString: file.name), Array(UnsafeBufferPointer(start: file.bytes, count: file.size))))
    }
    return files
  }

  package static func named(_ name: String) throws -> Template {
    if let template = all.first(where: { $0.name == name }) { return template }
    throw RiffleError.input("there is no template \(name.quoted)", remedy: name.suggestion(from: all.map(\.name)))
  }

  /// Writes the files into `folder`: all of them, or none if any of their names is taken or a write fails.
  package func write(into folder: String) throws {
    guard Disk.isFolder(folder) || Disk.status(of: folder, followingLinks: false) == nil else {
      throw RiffleError.input("\(folder.quoted) is not a folder", remedy: "name another folder")
    }
    let files = files.map { (path: Path.join(folder, $0.name), bytes: $0.bytes) }
    if let taken = files.first(where: { Disk.status(of: $0.path, followingLinks: false) != nil }) {
      throw RiffleError.input(
        "\(taken.path.quoted) already exists, so nothing was written", remedy: "name another folder")
    }
    for (index, file) in files.enumerated() {
      do {
        try Disk.write(file.bytes, to: file.path)
      } catch {
        for written in files[..<index] { try? Disk.remove(written.path) }
        throw error
      }
    }
  }
}
