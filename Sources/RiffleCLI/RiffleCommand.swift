internal import CPlatform
import Glibc
import RiffleCore
import RiffleImages

/// The `riffle` command.
@main
enum RiffleCommand {
  static let root: Command = Command(
    name: "riffle", summary: "Riffle draws card images and card animations from a scene file, with no browser",
    options: [Option("version", letter: "V", help: "Print the version")],
    examples: ["riffle init trading-card", "riffle render trading-card -o flip.gif"],
    subcommands: [
      .initialize, .render, .inspect, .check, .fonts, .schema, .queue, .work, .serve, .sign, .snapshot, .diff,
      .completions,
    ]
  ) { _ in
    try Console.print("riffle \(riffleVersion)")
    return .success
  }

  static func main() {
    IsolatedSVGEngine.serveIfChild()
    riffle_keep_freed_memory()
    exit(root.dispatch(Array(CommandLine.arguments.dropFirst()), path: root.name).rawValue)
  }
}
