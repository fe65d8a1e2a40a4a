import RiffleCore

/// How a run ends, as the shell sees it.
enum ExitStatus: Int32 {
  case success = 0
  /// The work ran, and something differed or failed: a diff, a row, a job.
  case failure = 1
  case badInput = 2
  /// The disk or the database failed.
  case systemFault = 3
  /// Ctrl-C, by the shell's convention.
  case interrupted = 130

  init(_ error: RiffleError) {
    self =
      switch error.kind {
      case .input: .badInput
      case .system: .systemFault
      case .interrupted: Interruption.cancellation.isCancelled ? .interrupted : .failure
      }
  }
}

/// A command as a value, so that parsing, help and shell completions all come from one description.
struct Command: Sendable {
  var name: String
  /// One line, with no full stop.
  var summary: String
  /// As help shows them: `SCENE`, `[DIR]` if it may be left out, `SCENE...` for one or more.
  var operands: [String] = []
  var options: [Option] = []
  /// Whole command lines, for help.
  var examples: [String] = []
  var subcommands: [Command] = []
  /// Nil for a command that only holds others.
  var run: (@Sendable (Arguments) throws -> ExitStatus)?
}

/// A `--flag`, or an `--option VALUE`.
struct Option: Sendable, Hashable {
  var name: String
  var letter: Character?
  /// What help calls its value. Nil for a flag.
  var value: String?
  var help: String
  var choices: [String] = []
  /// Whether only `--help-all` lists it.
  var isRare = false

  init(
    _ name: String, letter: Character? = nil, value: String? = nil, help: String, choices: [String] = [],
    isRare: Bool = false
  ) {
    self.name = name
    self.letter = letter
    self.value = value
    self.help = help
    self.choices = choices
    self.isRare = isRare
  }

  static let json = Option("json", help: "Print the result as JSON")
}
