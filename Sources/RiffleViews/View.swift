import RiffleCore

/// A box, a text or an image, with its layout and its looks. It is a plain value: nothing in it is drawn or cached.
public struct View: Sendable, Hashable {
  /// What a view holds.
  @nonexhaustive
  public enum Content: Sendable, Hashable {
    /// Other views, laid out as CSS flexbox does.
    case box([View])
    /// A paragraph.
    case text(Text)
    /// A picture.
    case image(Image)
  }

  /// What the view holds.
  public var content: Content
  /// The name that `inspect`, warnings and snapshot reports know it by.
  public var id: String?
  /// Its size, its place, and how its children flow.
  public var layout: Layout {
    _read { yield style.layout }
    _modify { yield &style.layout }
  }
  /// What is drawn around and behind its content.
  public var appearance: Appearance {
    _read { yield style.appearance }
    _modify { yield &style.appearance }
  }
  /// The text settings that it and its children use.
  public var textStyle: TextStyle {
    _read { yield style.text }
    _modify { yield &style.text }
  }
  package var style: Style {
    _read { yield shared.style }
    _modify { yield &shared.style }
  }
  var shared = SharedStyle()
  /// Where a scene file defined it, for errors and warnings.
  package var location: FileLocation?

  /// Creates a view, by default an empty box.
  public init(_ content: Content = .box([])) { self.content = content }

  package var children: [View] {
    if case .box(let children) = content { children } else { [] }
  }

  /// Calls `body` with each image, icon and `url()` in the tree, and the view that shows it.
  package func forEachImage(_ body: (Image, View) throws -> Void) rethrows {
    for source in appearance.pictureSources { try body(Image(source), self) }
    switch content {
    case .box(let children): for child in children { try child.forEachImage(body) }
    case .image(let image): try body(image, self)
    case .text(let text): for case .icon(let source) in text.spans.map(\.content) { try body(Image(source), self) }
    }
  }

  /// Runs `body`, and makes any error that it throws point at this view.
  package func placingErrors<Value>(_ body: () throws -> Value) throws -> Value {
    do {
      return try body()
    } catch {
      throw RiffleError(error).placed(at: location, view: id)
    }
  }
}
