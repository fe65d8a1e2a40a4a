/// A style that is copied only when it is changed. It keeps a view small, and so quick to copy and light on the stack.
struct SharedStyle: Sendable, Hashable {
  /// It is changed only through the one reference to it.
  private final class Storage: @unchecked Sendable {
    var style: Style

    init(_ style: Style) { self.style = style }
  }

  private static let blank = Storage(Style())
  private var storage = blank

  var style: Style {
    get { storage.style }
    _modify {
      if !isKnownUniquelyReferenced(&storage) { storage = Storage(storage.style) }
      yield &storage.style
    }
  }

  /// Whether nothing has ever been set.
  var isBlank: Bool { storage === Self.blank }

  static func == (a: Self, b: Self) -> Bool { a.storage === b.storage || a.style == b.style }
  func hash(into hasher: inout Hasher) { hasher.combine(style) }
}
