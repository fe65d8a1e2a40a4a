import RiffleCore
import RiffleSystem

extension SnapshotReport {
  /// GitHub takes 65,536 characters in a comment.
  private static let mostMarkdown = 60_000

  /// The results for a pull request or a CI summary. Those that passed with no remark are only counted.
  ///
  /// Names and messages are in code spans and blocks, so that none is read as a link, a tag or a mention.
  public var markdown: String {
    let heading = title.unicodeScalars.map { $0.isASCII && Character($0).isPunctuationOrSymbol ? "\\\($0)" : "\($0)" }
    var parts = ["### \(heading.joined().printable): \(failures.isEmpty ? "passed" : "failed")"]
    if !results.isEmpty { parts.append("\(tally).") }
    let listed = ordered.filter { $0.status != .passed || !$0.reasons.isEmpty || !$0.warnings.isEmpty }
    var (shown, room) = (0, Self.mostMarkdown)
    for result in listed {
      let details = ([result.summary] + result.reasons + result.warnings.map(\.description)).joined(separator: "\n")
      let text = String(details.withFlags.escapingControls.prefix(4000))
      let (name, fence) = (result.name.printable, text.fence(atLeast: 3))
      let tick = name.fence(atLeast: 1)
      let entry = "**\(result.status.rawValue)** \(tick) \(name) \(tick)\n\n\(fence)text\n\(text)\n\(fence)"
      room -= entry.utf8.count + 2
      guard room > 0 else { break }
      parts.append(entry)
      shown += 1
    }
    if shown < listed.count { parts.append("There are \((listed.count - shown).grouped) more.") }
    return parts.joined(separator: "\n\n") + "\n"
  }
}

extension String {
  /// More backticks than it has in a row.
  fileprivate func fence(atLeast least: Int) -> String {
    let longest = utf8.split { $0 != UInt8(ascii: "`") }.map(\.count).max() ?? 0
    return String(repeating: "`", count: max(least, longest + 1))
  }
}

extension Character {
  fileprivate var isPunctuationOrSymbol: Bool { isPunctuation || isSymbol }
}
