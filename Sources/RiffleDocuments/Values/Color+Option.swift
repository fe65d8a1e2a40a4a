import RiffleCore

extension Color {
  /// A CSS colour from outside a scene file, such as a flag's value. Nil if it is not one.
  package init?(option text: String) { try? self.init(css: text) }
}
