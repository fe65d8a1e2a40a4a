/// Anything that can stand in a view tree and take modifiers. Conform to it to make a component of your own:
///
/// ```swift
/// struct Badge: ViewConvertible {
///   var label: String
///   var view: View { Text(label).padding(horizontal: 12, vertical: 4).background(.white).borderRadius(8) }
/// }
/// ```
///
/// Each modifier sets the scene key that it is named after on the view itself, and returns the changed view. None wraps
/// the view in another, so their order does not matter, and setting a key twice keeps the later value.
public protocol ViewConvertible {
  /// The view that this stands for.
  var view: View { get }
}

extension View: ViewConvertible {
  /// The view itself.
  public var view: View { self }
}

extension Text: ViewConvertible {
  /// A view that holds this paragraph.
  public var view: View { View(.text(self)) }
}

extension Image: ViewConvertible {
  /// A view that holds this picture.
  public var view: View { View(.image(self)) }
}

extension ViewConvertible {
  /// Names the view for `inspect`, warnings and snapshot reports.
  public func id(_ id: String) -> View { changed { $0.id = id } }

  func setting<Value>(_ property: StyleProperty<Value>, to value: Value) -> View {
    changed { property.set(value, in: &$0.style) }
  }

  func changed(_ change: (inout View) -> Void) -> View {
    var view = view
    change(&view)
    return view
  }
}
