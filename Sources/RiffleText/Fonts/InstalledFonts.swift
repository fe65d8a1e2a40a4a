internal import CCairo
import RiffleCore
import RiffleSystem

/// The machine's fonts, found through a private Fontconfig set-up that ignores the system's and the user's rules.
package final class InstalledFonts: @unchecked Sendable {
  package static let shared = InstalledFonts()

  /// In a fixed order: the system's before the user's, then by path.
  package let faces: [FontFace]
  package let config: OpaquePointer?
  private let byFamily: [String: [FontFace]]

  /// A bundle's fonts take the place of the system's. They go by a fixed name in its cache, which so holds anywhere.
  private static var defaultFolder: String {
    guard let bundle = BundleFolder.path, let escaped = g_markup_escape_text(bundle, -1) else {
      return "<dir>/usr/share/fonts</dir>"
    }
    defer { g_free(escaped) }
    let folder = String(cString: escaped)
    return "<remap-dir as-path='/riffle/fonts'>\(folder)/fonts</remap-dir> <cachedir>\(folder)/cache</cachedir>"
  }

  /// The rules are only for text inside SVG files, which librsvg lays out through Pango.
  private static let setUp = """
    <fontconfig>
      \(defaultFolder) <dir>/usr/local/share/fonts</dir> <dir prefix="xdg">fonts</dir> <dir>~/.fonts</dir>
      <cachedir>/var/cache/fontconfig</cachedir> <cachedir prefix="xdg">fontconfig</cachedir>
      <alias binding="same"><family>serif</family><prefer><family>Noto Serif</family></prefer></alias>
      <alias binding="same"><family>monospace</family><prefer><family>Noto Sans Mono CJK JP</family></prefer></alias>
      <match>
        <edit name="family" mode="append_last" binding="strong">
          <string>Inter</string> <string>Noto Sans</string> <string>Noto Sans CJK JP</string>
        </edit>
        <edit name="hinting"><bool>false</bool></edit>
      </match>
    </fontconfig>
    """

  private init() {
    config = FcConfigCreate()
    FcConfigParseAndLoadFromMemory(config, Self.setUp, 1)
    FcConfigBuildFonts(config)
    let set = FcConfigGetFonts(config, FcSetSystem)?.pointee
    let patterns = UnsafeBufferPointer(start: set?.fonts, count: Int(set?.nfont ?? 0)).compactMap {
      $0.map(FontPattern.init)
    }
    let variableFiles = Set(patterns.filter { $0.flag(FC_VARIABLE) }.flatMap { $0.strings(FC_FILE) })
    // A variable font is listed once as it is, once as a range and once for each named instance. The first will do.
    let found = patterns.compactMap { pattern -> FontFace? in
      guard let file = pattern.strings(FC_FILE).first, !pattern.flag(FC_VARIABLE),
        (pattern.number(FC_INDEX) ?? 0) < 65536, !Self.isPacked(file),
        ["TrueType", "CFF"].contains(pattern.strings(FC_FONTFORMAT).first)
      else { return nil }
      return FontFace(pattern: pattern, file: file, isVariable: variableFiles.contains(file))
    }
    let sorted = found.sorted { $0.file < $1.file }
    let first = (BundleFolder.path ?? "/usr/share") + "/"
    faces = sorted.filter { $0.file.hasPrefix(first) } + sorted.filter { !$0.file.hasPrefix(first) }
    byFamily = faces.groupedByFamily
  }

  /// The families that stand in for missing characters, in the order they are tried.
  static let fallbacks: [[FontFace]] = {
    // Only regular and bold, so that installing more of Noto's weights changes no pixel.
    let noto = shared.faces.filter {
      $0.families[0].hasPrefix("Noto ") && $0.narrowing == 0 && [400, 700].contains($0.weight)
    }
    let families = Dictionary(grouping: noto) { $0.families[0] }
    let order = families.keys.compactMap { name in fallbackRank(of: name).map { ($0, name) } }.sorted { $0 < $1 }
    return [shared.family("Inter") ?? []] + order.compactMap { families[$0.1] }
  }()

  func family(_ name: String) -> [FontFace]? { byFamily[name.lowercased()] }

  private static func isPacked(_ file: String) -> Bool {
    // Nearly all are TTF or OTF, and asking each of several hundred for its extension would show in the start-up.
    !file.hasSuffix("tf") && Path.fileExtension(of: file).hasPrefix("woff")
  }

  private static func fallbackRank(of family: String) -> Int? {
    let words = family.split(separator: " ")
    if words.contains(where: { ["UI", "Display", "Mono"].contains($0) }) { return nil }
    switch words.dropFirst().first {
    case "Sans" where words.count == 2: return 0
    case "Sans" where words[2].hasPrefix("Symbols") || words[2] == "Math": return 3
    case "Sans" where words[2] == "CJK": return 4
    // These have the punctuation that their neighbours share, so they go before the rarer scripts that borrow it.
    case "Sans" where words.count == 3 && ["Arabic", "Devanagari", "Hebrew", "Thai"].contains(words[2]): return 1
    case "Sans": return 5
    case "Serif", "Music", "Traditional": return 6
    case "Color": return 7
    default: return nil
    }
  }
}

extension [FontFace] {
  /// The faces under each of their family's names, in lower case.
  var groupedByFamily: [String: [FontFace]] {
    var families: [String: [FontFace]] = [:]
    for face in self { for name in face.families { families[name.lowercased(), default: []].append(face) } }
    return families
  }
}
