import RiffleCore
import RiffleSyntax

extension Color {
  /// Reads a colour as a scene file spells it, such as `"teal"`, `"#4f46e5"` or `"oklch(0.7 0.15 200)"`.
  public init(_ css: String) throws {
    guard let color = Color(option: css) else {
      throw RiffleError.input(
        "\(css.quoted) is not a colour", remedy: "use a CSS name, #rrggbb, rgb(), hsl() or oklch()")
    }
    self = color
  }
}
