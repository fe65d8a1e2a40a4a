import RiffleCore

/// A font file, or a folder of them, with what to call it. What is left out is read from the file.
public struct FontFile: Sendable, Hashable {
  /// The file or the folder.
  public var path: String
  /// The name that `fontFamily` knows it by, in place of its own.
  public var family: String?
  /// The weight that it stands for, from 1 to 1000. A variable font is held at it.
  public var weight: Int?
  /// Whether it stands for upright or italic text.
  public var style: TextStyle.FontStyle?

  /// Creates a font file's description, as CSS's `@font-face` does.
  public init(_ path: String, family: String? = nil, weight: Int? = nil, style: TextStyle.FontStyle? = nil) {
    (self.path, self.family, self.weight, self.style) = (path, family, weight, style)
  }

  /// Paths are the same only if their bytes are.
  public static func == (a: Self, b: Self) -> Bool {
    ExactString(a.path) == ExactString(b.path) && (a.family, a.weight, a.style) == (b.family, b.weight, b.style)
  }

  /// Hashes the path.
  public func hash(into hasher: inout Hasher) { hasher.combine(ExactString(path)) }
}
