import Synchronization

/// A style that is copied only when it is changed. It keeps a view small, and so quick to copy and light on the stack.
struct SharedStyle: Sendable, Hashable {
  /// It is changed only through the one reference to it.
  private final class Storage: @unchecked Sendable {
    @exclusivity(unchecked) var style: Style
    /// The rows of a table share the style of a view that has no placeholders, so it is checked only once.
    let isValid = Atomic(false)

    init(_ style: Style) { self.style = style }
  }

  private static let blank = Storage(Style())
  private var storage = blank

  var style: Style {
    _read { yield storage.style }
    _modify {
      if !isKnownUniquelyReferenced(&storage) { storage = Storage(storage.style) }
      storage.isValid.store(false, ordering: .relaxed)
      yield &storage.style
    }
  }

  func validate() throws {
    guard !storage.isValid.load(ordering: .relaxed) else { return }
    try storage.style.validate()
    storage.isValid.store(true, ordering: .relaxed)
  }

  static func == (a: Self, b: Self) -> Bool { a.storage === b.storage || a.style == b.style }
  func hash(into hasher: inout Hasher) { hasher.combine(style) }
}
