internal import CReportPage
internal import FoundationEssentials
import RiffleCodecs
import RiffleCore
import RiffleSystem

extension SnapshotReport {
  /// One page that needs no other file. Its script builds it from JSON, so no name or text is ever read as markup.
  package var html: [UInt8] {
    var table = ImageTable()
    let results = ordered.map { result in
      JSON.object([
        "name": result.name, "status": result.status.rawValue, "summary": result.summary, "reasons": result.reasons,
        "warnings": result.warnings.map(\.description), "frames": result.frameCount,
        "storedFrames": result.storedFrameCount, "shots": result.artifacts.map { table.add($0) },
        "approval": result.status == .error ? nil : approval.map { "\($0) \(result.name.shellWord)" },
      ])
    }
    let data = JSON.object(["title": title, "labels": [labels.expected, labels.actual], "results": results])
    var page = Array(String(cString: riffle_report_html()).utf8)
    page += "<style>\n\(String(cString: riffle_report_css()))</style>\n".utf8
    page += "<script type=\"application/json\" id=\"report\">".utf8
    page += data.compact.utf8.split(separator: UInt8(ascii: "<"), omittingEmptySubsequences: false)
      .map { Array($0) }.joined(separator: Array("\\u003c".utf8))
    page += "</script>\n<script type=\"text/plain\" id=\"pictures\">".utf8
    for file in table.files {
      page += "data:image/\(ImageFormat(sniffing: file) ?? .png);base64,".utf8
      page += Data(file).base64EncodedData()
      page += "\n".utf8
    }
    page += "</script>\n<script>\n\(String(cString: riffle_report_js()))</script>\n".utf8
    return page
  }
}

/// The page's image files, each kept once and known by its number.
private struct ImageTable {
  private(set) var files: [[UInt8]] = []
  private var numbers: [String: Int] = [:]

  mutating func add(_ images: FrameImages) -> JSON {
    .object([
      "index": images.index, "time": images.time.stored, "isDifferent": images.isDifferent,
      "differing": images.differing,
      "expected": images.expected.map { number(of: $0) }, "actual": images.actual.map { number(of: $0) },
      "diff": images.diff.map { number(of: $0) },
    ])
  }

  private mutating func number(of file: [UInt8]) -> Int {
    let key = checksum(of: file)
    if let number = numbers[key] { return number }
    numbers[key] = files.count
    files.append(file)
    return files.count - 1
  }
}
