import RiffleCore

extension Command {
  /// Finds the command that `words` name, runs it, and reports its errors.
  func dispatch(_ words: [String], path: String) -> ExitStatus {
    if let next = subcommands.first(where: { $0.name == words.first }) {
      return next.dispatch(Array(words.dropFirst()), path: "\(path) \(next.name)")
    }
    if words.first == "help", !subcommands.isEmpty { return dispatch(words.dropFirst() + ["--help"], path: path) }
    let flags = words.prefix { $0 != "--" }
    do {
      if flags.contains(where: ["-h", "--help", "--help-all"].contains) {
        try Console.print(help(path: path, showingRareOptions: flags.contains("--help-all")))
        return .success
      }
      if let run, subcommands.isEmpty || words.first?.hasPrefix("-") == true {
        return try run(Arguments(words, for: self, path: path))
      }
      guard let word = words.first else {
        Console.tell(help(path: path, showingRareOptions: false))
        return .badInput
      }
      throw RiffleError.input(
        "`\(path)` has no command \(word.quoted)", remedy: word.suggestion(from: subcommands.map(\.name)))
    } catch {
      let error = RiffleError(error)
      Console.report(error.diagnostics)
      if flags.contains("--json") { try? Console.print(JSON.object(["errors": error.diagnostics])) }
      return ExitStatus(error)
    }
  }
}
