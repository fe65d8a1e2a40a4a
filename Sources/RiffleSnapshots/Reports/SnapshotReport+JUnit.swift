extension SnapshotReport {
  package var junit: String {
    let counts = "tests=\"\(results.count)\" failures=\"\(failures.count - count(.error))\" errors=\"\(count(.error))\""
    let lines =
      [
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>", "<testsuites \(counts)>",
        "  <testsuite name=\"\(title.xml)\" \(counts) skipped=\"0\">",
      ] + ordered.map(testCase) + ["  </testsuite>", "</testsuites>", ""]
    return lines.joined(separator: "\n")
  }

  private func testCase(_ result: SnapshotResult) -> String {
    let opening = "    <testcase classname=\"\(title.xml)\" name=\"\(result.name.xml)\""
    guard result.isFailure else { return opening + "/>" }
    let tag = result.status == .error ? "error" : "failure"
    let details = ([result.summary] + result.reasons).map(\.xml).joined(separator: "\n")
    return """
      \(opening)>
            <\(tag) type="\(result.status.rawValue)" message="\(result.summary.xml)">\(details)</\(tag)>
          </testcase>
      """
  }
}

extension String {
  /// Safe in an attribute and between tags. A character that XML cannot hold at all is spelt out.
  fileprivate var xml: String {
    unicodeScalars.reduce(into: "") { text, scalar in
      switch scalar {
      case "&", "<", ">", "\"", "\t", "\n", "\r": text += "&#\(scalar.value);"
      case ..<" ", "\u{FFFE}", "\u{FFFF}": text += scalar.escaped(asASCII: true)
      default: text.unicodeScalars.append(scalar)
      }
    }
  }
}
