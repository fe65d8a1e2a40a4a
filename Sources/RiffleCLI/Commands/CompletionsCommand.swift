import RiffleCore

extension Command {
  static let completions: Command = Command(
    name: "completions", summary: "Print a completion script for bash, zsh or fish", operands: ["SHELL"],
    examples: ["source <(riffle completions bash)"]
  ) { arguments in
    let commands = RiffleCommand.root.tree(path: [])
    switch arguments.operands[0] {
    case "bash": try Console.print(bashScript(for: commands))
    case "zsh": try Console.print(zshScript(for: commands))
    case "fish": try Console.print(fishScript(for: commands))
    case let shell:
      throw RiffleError.input("there are no completions for \(shell.quoted)", remedy: "use bash, zsh or fish")
    }
    return .success
  }

  /// This command and all below it, the deepest first so that the longest match wins.
  fileprivate func tree(path: [String]) -> CommandTree {
    subcommands.flatMap { $0.tree(path: path + [$0.name]) } + [(path, self)]
  }
}

private typealias CommandTree = [(path: [String], command: Command)]

/// Shell code that sets `offers` from `line`, the words so far, and `last` and `current`. Bash and zsh share it.
private func offers(for commands: CommandTree) -> String {
  let choices = Set(commands.flatMap(\.command.options)).filter { !$0.choices.isEmpty }
    .map { "    --\($0.name)) offers='\($0.choices.joined(separator: " "))' ;;" }.sorted()
  let cases = commands.map { path, command in
    let flags = (command.options.map { "--\($0.name)" } + ["--help"]).joined(separator: " ")
    let names = command.subcommands.map(\.name).joined(separator: " ")
    return "    '\(path.map { $0 + " " }.joined())'*) [[ $current == -* ]] && offers='\(flags)' || offers='\(names)' ;;"
  }
  return (["  case $line in"] + cases + ["  esac", "  case $last in"] + choices + ["  esac"]).joined(separator: "\n")
}

private func bashScript(for commands: CommandTree) -> String {
  """
  _riffle() {
    local offers line="${COMP_WORDS[*]:1:COMP_CWORD-1} " last=${COMP_WORDS[COMP_CWORD-1]} current=${COMP_WORDS[COMP_CWORD]}
  \(offers(for: commands))
    mapfile -t COMPREPLY < <(compgen -W "$offers" -- "$current")
  }
  complete -o default -F _riffle riffle
  """
}

private func zshScript(for commands: CommandTree) -> String {
  """
  #compdef riffle
  _riffle() {
    local offers line="${words[2,CURRENT-1]} " last=${words[CURRENT-1]} current=${words[CURRENT]}
  \(offers(for: commands))
    if [[ -n $offers ]]; then compadd -- ${=offers}; else _files; fi
  }
  if [[ $funcstack[1] == _riffle ]]; then _riffle; else compdef _riffle riffle; fi
  """
}

private func fishScript(for commands: CommandTree) -> String {
  func quoted(_ text: String) -> String {
    "'" + text.map { $0 == "'" || $0 == "\\" ? "\\\($0)" : "\($0)" }.joined() + "'"
  }
  return commands.flatMap { path, command in
    let deeper =
      command.subcommands.isEmpty
      ? [] : ["not __fish_seen_subcommand_from " + command.subcommands.map(\.name).joined(separator: " ")]
    let start =
      "complete -c riffle -n "
      + quoted((path.map { "__fish_seen_subcommand_from \($0)" } + deeper).joined(separator: "; and "))
    return command.subcommands.map { "\(start) -f -a \($0.name) -d \(quoted($0.summary))" }
      + command.options.map { option in
        let value =
          option.choices.isEmpty
          ? (option.value == nil ? "" : " -r") : " -x -a \(quoted(option.choices.joined(separator: " ")))"
        return "\(start) -l \(option.name)\(option.letter.map { " -s \($0)" } ?? "")\(value) -d \(quoted(option.help))"
      }
  }.joined(separator: "\n")
}
