internal import CCairo
import RiffleImages

/// The libraries whose version can change what is drawn, as they are loaded now.
package enum RasterLibraries {
  package static var versions: [String: String] {
    [
      "Cairo": String(cString: cairo_version_string()), "Pango": String(cString: pango_version_string()),
      "HarfBuzz": String(cString: hb_version_string()), "FreeType": freeType,
      "librsvg": svgLibraryVersion ?? "none",
    ]
  }

  private static var freeType: String {
    var (library, major, minor, patch) = (FT_Library?.none, FT_Int(), FT_Int(), FT_Int())
    guard FT_Init_FreeType(&library) == 0 else { return "unknown" }
    defer { FT_Done_FreeType(library) }
    FT_Library_Version(library, &major, &minor, &patch)
    return "\(major).\(minor).\(patch)"
  }
}
