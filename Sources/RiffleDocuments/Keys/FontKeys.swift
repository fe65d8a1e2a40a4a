import RiffleScene
import RiffleSyntax
import RiffleViews

/// The scene's `fonts`.
enum FontKeys {
  static let fonts = Key<Scene>(
    "fonts", "Font files, or folders of them. An entry may also say what its file stands for.",
    entry.oneOrMore(upTo: 1000, like: "[fonts/Brand.ttf]")
  ) { scene, entries in
    let given = entries.filter { !$0.path.isEmpty }
    scene.fonts = given.filter { $0 == FontFile($0.path) }.map(\.path)
    scene.fontFiles = given.filter { $0 != FontFile($0.path) }
  }

  private static let entry = Reader<FontFile>.either(
    scalar: Scalar<String>.path.reader.map { FontFile($0) }, mapping: described.reader(from: FontFile("")))

  private static let described = KeyTable<FontFile>(
    "a font", required: ["file"],
    hints: ["name": "use `family`", "src": "use `file`", "data": "use `file`, with the font's path"],
    [
      Key("file", \.path, Scalar<String>.path, "A font file, or a folder of them."),
      Key("family", optional: \.family, Scalar<String>.name, "The name for `fontFamily`, in place of the file's own."),
      Key("weight", optional: \.weight, Scalar<Int>.fontWeight, "The weight that it stands for."),
      Key(
        "style", optional: \.style, Scalar<TextStyle.FontStyle>.choice(also: [("oblique", .italic)]),
        "Whether it stands for upright or italic text."),
    ])
}
