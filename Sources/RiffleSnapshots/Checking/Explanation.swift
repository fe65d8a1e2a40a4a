import RiffleCore
import RiffleSystem

/// Says in words what differs between the manifest of a baseline and that of a new capture.
struct Explanation {
  typealias View = Manifest.View

  let old: Manifest
  let new: Manifest

  var settings: [String] {
    var changes: [String] = []
    if old.scale.plain != new.scale.plain {
      changes.append("the scale changed from \(old.scale.plain) to \(new.scale.plain)")
    }
    if let before = old.fps, let now = new.fps, before.plain != now.plain {
      changes.append("the frame rate changed from \(before.plain) to \(now.plain)")
    }
    if let before = old.frames.last?.time.plain, let now = new.frames.last?.time.plain, before != now {
      let subject = old.fps == nil && new.fps == nil ? "the moment" : "the timeline's length"
      changes.append("\(subject) changed from \(before) s to \(now) s")
    }
    return changes
  }

  var fonts: [String] {
    func named(_ font: Manifest.Font) -> String { "\(font.family.quoted) (\(font.file.printable))" }
    var removed = old.fonts.filter { font in !new.fonts.contains { $0.hash == font.hash } }
    let added = new.fonts.filter { font in !old.fonts.contains { $0.hash == font.hash } }
    let changes = added.map { font in
      guard
        let index = removed.firstIndex(where: { $0.file == font.file })
          ?? removed.firstIndex(where: { $0.family == font.family })
      else { return "the font \(named(font)) is used now, and was not before" }
      let before = removed.remove(at: index)
      var details = before.file == font.file ? [] : ["the baseline used \(before.file.printable)"]
      if let from = before.version, let to = font.version, from != to {
        details.append("from version \(from.printable) to \(to)")
      }
      return "the font \(named(font)) changed: "
        + (details.isEmpty ? "the file is not the one that recorded the baseline" : details.joined(separator: ", "))
    }
    return changes + removed.map { "the font \(named($0)) is no longer used" }
  }

  var libraries: [String] {
    new.libraries.sorted { $0.key < $1.key }.compactMap { name, version in
      guard let before = old.libraries[name], before != version else { return nil }
      return "\(name) changed from version \(before.printable) to \(version)"
    }
  }

  /// Changes of text come first, since they are the likely cause of the rest.
  var views: [String] {
    let (before, now) = (Self.keyed(old.views), Self.keyed(new.views))
    let (earlier, later) = (Dictionary(before) { first, _ in first }, Set(now.map(\.0)))
    let (oldCards, newCards) = (Set(old.views.map(\.card)), Set(new.views.map(\.card)))
    var (texts, others, shifts) = ([String](), [String](), [String: [Double]]())
    for (key, view) in now where oldCards.contains(view.card) {
      guard let was = earlier[key] else {
        others.append("\(name(of: view)) is new")
        continue
      }
      if was.text != view.text {
        texts.append(
          "\(name(of: view, quotingText: false)) changed its text from \((was.text ?? "").quoted) to \((view.text ?? "").quoted)"
        )
      }
      let shift = [(view.frame[0] - was.frame[0]).stored, (view.frame[1] - was.frame[1]).stored]
      shifts["\(view.card ?? -1) \(view.path)"] = shift
      let isCarried = shifts["\(view.card ?? -1) \(Path.parent(of: view.path))"] == shift
      let changes = Self.changes(from: was, to: view, mentioningMove: !isCarried)
      if !changes.isEmpty { others.append("\(name(of: view)) \(changes.joined(separator: " and "))") }
    }
    let removed = before.filter { !later.contains($0.0) && newCards.contains($0.1.card) }
    return texts + removed.map { "\(name(of: $0.1)) is gone" } + others
  }

  private static func changes(from old: View, to new: View, mentioningMove: Bool) -> [String] {
    func size(_ view: View) -> String { "\(view.frame[2].plain) × \(view.frame[3].plain)" }
    var changes: [String] = []
    if mentioningMove, old.frame.point != new.frame.point {
      changes.append("moved from \(old.frame.point) to \(new.frame.point)")
    }
    if size(old) != size(new) { changes.append("changed size from \(size(old)) to \(size(new))") }
    if let before = old.fontSize, let now = new.fontSize, before != now {
      changes.append("changed font size from \(before.plain) to \(now.plain)")
    }
    if let before = old.lines, let now = new.lines, before != now {
      changes.append("went from \(before) to \(now.counting("line"))")
    }
    return changes
  }

  /// A view is known by its `id` wherever it goes, and otherwise by its place in the tree.
  static func keyed(_ views: [View]) -> [(String, View)] {
    var seen: [String: Int] = [:]
    return views.map { view in
      let key = "\(view.card ?? -1) " + (view.id.map { "#\($0)" } ?? view.path)
      seen[key, default: 0] += 1
      return ("\(seen[key, default: 0]) \(key)", view)
    }
  }

  func name(of view: View, quotingText: Bool = true) -> String {
    if view.id == nil, view.path == "canvas/0" { return "the canvas" }
    let words = quotingText ? view.text.map { " (\($0.prefix(30).quoted))" } : nil
    let name = view.id.map { "view \($0.quoted)" } ?? "the view at \(view.path.printable)\(words ?? "")"
    guard let card = view.card, new.views.last?.card != 0 || card != 0 else { return name }
    return "\(name) on card \(card)"
  }
}
