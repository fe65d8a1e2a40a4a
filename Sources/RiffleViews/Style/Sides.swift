import RiffleCore

/// A side of a box, in CSS's order.
package enum Side: Int, CaseIterable, Sendable {
  case top, right, bottom, left

  /// As it is spelt inside a property's name.
  var name: String { ["Top", "Right", "Bottom", "Left"][rawValue] }
  var edge: Layout.Edges { Layout.Edges(rawValue: 1 << UInt8(rawValue)) }
}

/// A value for each side of a box.
package struct Sides<Value: Sendable & Hashable>: Sendable, Hashable {
  /// Clockwise from the top.
  package private(set) var all: [Value]

  package init(_ value: Value) { all = Array(repeating: value, count: 4) }

  package subscript(side: Side) -> Value {
    get { all[side.rawValue] }
    set { all[side.rawValue] = newValue }
  }

  package var isUniform: Bool { all.allSatisfy { $0 == all[0] } }
}

extension Insets {
  package subscript(side: Side) -> Double {
    get {
      switch side {
      case .top: top
      case .right: right
      case .bottom: bottom
      case .left: left
      }
    }
    set {
      switch side {
      case .top: top = newValue
      case .right: right = newValue
      case .bottom: bottom = newValue
      case .left: left = newValue
      }
    }
  }

  package static func + (a: Insets, b: Insets) -> Insets {
    Insets(top: a.top + b.top, right: a.right + b.right, bottom: a.bottom + b.bottom, left: a.left + b.left)
  }
}
