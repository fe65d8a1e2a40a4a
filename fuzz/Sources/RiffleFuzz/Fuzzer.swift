import CFuzzer
import Glibc
import Riffle
import RiffleDocuments

/// `riffle-fuzz TARGET [libFuzzer's arguments]`, or `riffle-fuzz words` for a dictionary of the scene's keys.
@main
enum Fuzzer {
  static let target = CommandLine.arguments.dropFirst().first.flatMap(Target.init)

  static func main() {
    if CommandLine.arguments.dropFirst() == ["words"] {
      for word in Set(words(in: SceneSchema.json)).sorted() { print("\"\(word)\"") }
      return
    }
    guard target != nil else {
      print("usage: riffle-fuzz \(Target.allCases.map(\.rawValue).joined(separator: "|")) [FLAG...] [FOLDER|FILE...]")
      exit(2)
    }
    // The target's name goes, and the program's takes its place.
    CommandLine.unsafeArgv[1] = CommandLine.unsafeArgv[0]
    var (count, arguments) = (CommandLine.argc - 1, Optional(CommandLine.unsafeArgv + 1))
    let status = LLVMFuzzerRunDriver(&count, &arguments) { start, count in
      Fuzzer.target?.run(Array(UnsafeBufferPointer(start: start, count: count)))
      return 0
    }
    exit(status)
  }

  private static func words(in schema: JSON) -> [String] {
    switch schema {
    case .string(let text): text.allSatisfy { $0.isASCII && $0.isLetter || $0 == "-" } && !text.isEmpty ? [text] : []
    case .array(let items): items.flatMap(words)
    case .members(let members): members.flatMap { words(in: .string($0.key)).map { $0 + ": " } + words(in: $0.value) }
    default: []
    }
  }
}
