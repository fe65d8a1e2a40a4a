extension Command {
  func usage(path: String) -> String {
    ([path] + (subcommands.isEmpty ? operands : ["COMMAND"]) + (options.isEmpty ? [] : ["[OPTIONS]"])).joined(
      separator: " ")
  }

  func help(path: String, showingRareOptions: Bool) -> String {
    var flags = options.filter { showingRareOptions || !$0.isRare }.map { option in
      let spelling =
        (option.letter.map { "-\($0), " } ?? "    ") + "--\(option.name)" + (option.value.map { " \($0)" } ?? "")
      return (spelling, option.help + (option.choices.isEmpty ? "" : ": " + option.choices.joined(separator: ", ")))
    }
    if flags.count < options.count { flags.append(("    --help-all", "Also list the limits and other rare options")) }
    let sections = [
      "\(summary).", "Usage: \(usage(path: path))", Self.table("Commands", subcommands.map { ($0.name, $0.summary) }),
      Self.table("Options", flags), examples.isEmpty ? "" : "Examples:" + examples.map { "\n  \($0)" }.joined(),
      subcommands.isEmpty ? "" : "See `\(path) COMMAND --help` for more.",
    ]
    return sections.filter { !$0.isEmpty }.joined(separator: "\n\n")
  }

  private static func table(_ title: String, _ rows: [(String, String)]) -> String {
    guard let width = rows.map(\.0.count).max() else { return "" }
    return "\(title):"
      + rows.map { "\n  \($0.0)\(String(repeating: " ", count: width - $0.0.count + 2))\($0.1)" }.joined()
  }
}
