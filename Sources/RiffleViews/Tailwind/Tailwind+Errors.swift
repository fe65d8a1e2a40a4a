import RiffleCore
import RiffleSyntax

extension Tailwind {
  static func error(for classes: String, _ cause: String? = nil, remedy: String?) -> RiffleError {
    .input("Riffle cannot draw the class \(classes.quoted)" + (cause.map { ": " + $0 } ?? ""), remedy: remedy)
  }

  /// The error for a class that no utility reads.
  static func unknown(_ unknown: TailwindClass) -> RiffleError {
    let name = unknown.name
    let unsigned = name.drop { $0 == "-" } + "-"
    let known = unsupported.first { $0.roots.contains { unsigned.hasPrefix($0 + "-") } }?.remedy
    let variable = name.contains("(--") ? UnsupportedCSS.remedy(for: "--") : nil
    let bracket = name.count { $0 == "[" } > name.count { $0 == "]" } ? "close its bracket" : nil
    let safe = name.hasSuffix("-safe") ? "write it without -safe" : nil
    let remedy =
      bracket ?? variable ?? safe ?? known ?? correction(of: name).map { "did you mean \($0.quoted)?" }
      ?? "Riffle draws most utilities of Tailwind 4's default theme; for another value, write it as in w-[420px]"
    return error(for: unknown.text, remedy: remedy)
  }

  /// A class that is spelt much like `name`.
  private static func correction(of name: String) -> String? {
    guard name.utf8.count <= 60 else { return nil }
    let names = Set(theme.keys.map { String($0.drop { $0 != "-" }.dropFirst()) })
    let guesses = TailwindClass.readings(of: name).flatMap { root, argument -> [String] in
      let rest = name.dropFirst(root.count + (argument.isNegative ? 1 : 0))
      guard utilities[root] != nil, let value = argument.name else {
        return utilities.keys.filter { root.nearest(in: [$0]) != nil }.map { $0 + rest }
      }
      return (names.union(commonWords)).filter { value.nearest(in: [$0]) != nil }.map { "\(root)-\($0)" }
    }
    return name.nearest(in: guesses.filter { settings(of: $0) != nil })
  }

  private static let commonWords = [
    "center", "start", "end", "between", "around", "evenly", "stretch", "baseline", "col", "row", "wrap", "full",
    "none",
    "auto", "screen", "hidden", "cover", "contain", "balance", "bold", "semibold", "medium", "transparent", "dashed",
  ]

  private static let unsupported: [(roots: [String], remedy: String?)] = [
    (["space"], "use `gap-x-*` or `gap-y-*`"),
    (["divide"], "give each child a border on one side, as `border-t` does"),
    (
      ["grid", "col", "row", "auto-cols", "auto-rows", "justify-items", "justify-self"],
      UnsupportedCSS.remedy(for: "grid")
    ),
    (["clear"], UnsupportedCSS.remedy(for: "float")), (["columns"], UnsupportedCSS.remedy(for: "columns")),
    (["list"], UnsupportedCSS.remedy(for: "listStyle")),
    (["animate", "transition", "duration", "ease", "delay"], UnsupportedCSS.remedy(for: "animation")),
    (
      ["perspective", "rotate-x", "rotate-y", "rotate-z", "translate-z", "scale-z", "backface", "transform-3d"],
      UnsupportedCSS.remedy(for: "perspective")
    ),
    (
      ["cursor", "select", "pointer-events", "will-change", "scroll", "snap", "touch", "group", "peer", "resize"],
      "it draws nothing, so remove it"
    ),
    (
      ["bg-opacity", "text-opacity", "border-opacity", "ring-opacity"],
      "Tailwind 4 puts the opacity after the colour, as in bg-black/50"
    ),
    (["fill", "stroke"], "write it as an attribute in the SVG, where currentColor is the view's `text-*` colour"),
    (["bg-fixed", "bg-local", "bg-scroll"], "nothing scrolls, so remove it"),
    (["hyphens", "font-stretch"], UnsupportedCSS.remedy(for: "hyphens")), (["zoom"], "use `scale-*`"),
    (["container"], "use `w-full` and a `max-w-*`"), (["sr-only"], "use `hidden`"),
  ]
}
