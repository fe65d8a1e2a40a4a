import Riffle
import RiffleSnapshots

extension Option {
  static let report = Option(
    "report", value: "DIR", help: "Write index.html, junit.xml, report.json and report.md here")
  static let markdown = Option("markdown", help: "Print the result as Markdown, for a pull request or a CI summary")

  fileprivate static let threshold = Option(
    "threshold", value: "N", help: "The colour distance that counts, from 0 to 1, as in pixelmatch (default: 0, exact)")
  fileprivate static let ignoreAntialiasing = Option(
    "ignore-antialiasing", help: "Do not count pixels that only smooth an edge")
  fileprivate static let ignore = Option(
    "ignore", value: "X,Y,W,H", help: "Leave out a region, in pixels; may be repeated")
  fileprivate static let maxPixels = Option("max-pixels", value: "N", help: "Allow this many pixels to differ")
  fileprivate static let maxRatio = Option(
    "max-ratio", value: "N", help: "Allow this share to differ, such as 0.001 or 0.1%")
}

extension [Option] {
  static let tolerance: Self = [.threshold, .ignoreAntialiasing, .ignore, .maxPixels, .maxRatio]
}

extension Arguments {
  func tolerance() throws -> Tolerance {
    let regions = try strings(.ignore).map { text in
      let numbers = text.split(separator: ",", omittingEmptySubsequences: false).map { Double($0.trimmed) }
      guard numbers.count == 4, let x = numbers[0], let y = numbers[1], let width = numbers[2], let height = numbers[3]
      else {
        throw RiffleError.input(
          "--ignore cannot be \(text.quoted)", remedy: "write left, top, width and height, as in 0,0,200,40")
      }
      return Rect(x: x, y: y, width: width, height: height)
    }
    let ratio = try value(.maxRatio, expecting: "a share such as 0.001 or 0.1%") {
      $0.hasSuffix("%") ? Double($0.dropLast()).map { $0 / 100 } : Double($0)
    }
    return Tolerance(
      threshold: try number(.threshold) ?? 0, ignoresAntialiasing: has(.ignoreAntialiasing), ignoredRegions: regions,
      maxPixels: try integer(.maxPixels, in: 0...Int.max), maxRatio: ratio)
  }

  /// Checked before any work is done, since that may replace images.
  func checkReportFormat() throws {
    guard has(.json), has(.markdown) else { return }
    throw RiffleError.input("--markdown cannot go with --json", remedy: "--report DIR writes both")
  }

  /// Prints the results and writes the report. With a `noun`, what passed with no remark is only counted.
  func present(_ report: SnapshotReport, counting noun: String?, toStandardError: Bool = false) throws {
    func show(_ line: String) throws {
      if toStandardError { Console.tell(line) } else { try Console.print(line.withFlags) }
    }
    Console.report(report.results.flatMap(\.warnings))
    let page = try string(.report).map(report.write)
    if has(.json) {
      try Console.print(report.json)
    } else if has(.markdown) {
      try show(String(report.markdown.dropLast()))
    } else {
      for result in report.results where noun == nil || result.status != .passed || !result.reasons.isEmpty {
        try show(result.description)
      }
      if let noun { try show("\(report.results.count.counting(noun)): \(report.tally)") }
    }
    if let page { Console.tell("Report: \(page)") }
  }
}
