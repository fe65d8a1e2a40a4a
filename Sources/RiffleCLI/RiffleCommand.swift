internal import CPlatform
import Glibc
import RiffleCore
import RiffleImages
import RiffleSystem

/// The `riffle` command.
@main
enum RiffleCommand {
  static let root: Command = Command(
    name: "riffle", summary: "Riffle draws card images and card animations from a scene file, with no browser",
    options: [Option("version", letter: "V", help: "Print the version")],
    examples: ["riffle init trading-card", "riffle render trading-card -o flip.gif"],
    subcommands: [
      .initialize, .render, .inspect, .check, .fonts, .schema, .queue, .work, .serve, .sign, .snapshot, .diff,
      .doctor, .completions,
    ]
  ) { _ in
    try Console.print("riffle \(riffleVersion)")
    return .success
  }

  static func main() {
    BundleFolder.configureLibraries()
    IsolatedSVGEngine.serveIfChild()
    riffle_keep_freed_memory()
    var status = ExitStatus.badInput
    do {
      status = root.dispatch(try words(), path: root.name)
    } catch {
      Console.report(RiffleError(error).diagnostics)
    }
    // `exit` would tear down OpenSSL and other libraries under a thread that is still connecting, which then crashes.
    fflush(nil)
    _exit(status.rawValue)
  }

  /// The arguments. One that is not UTF-8 is refused, since mending it would name another file.
  private static func words() throws -> [String] {
    var words: [String] = []
    while let word = riffle_argument(Int32(words.count)) {
      guard let text = words.isEmpty ? root.name : String(validatingCString: word) else {
        throw RiffleError.input(
          "the argument \(String(cString: word).quoted) is not UTF-8", remedy: "rename the file, or write it as UTF-8")
      }
      words.append(text)
    }
    return Array(words.dropFirst())
  }
}
