import RiffleCore
import RiffleSystem

/// The results of one run, which can be written as a page, as JUnit XML, as JSON and as Markdown.
public struct SnapshotReport: Sendable {
  /// Past this many bytes of pictures a browser labours, so later failures are listed without theirs.
  private static let mostArtifactBytes = 128 << 20

  package let title: String
  /// What the two sides are called.
  let labels: (expected: String, actual: String)
  /// The command that accepts a result, less the result's name.
  package var approval: String?
  /// In the order that they were added.
  public private(set) var results: [SnapshotResult] = []
  private var artifactBytes = 0

  /// Creates an empty report.
  public init(title: String) { self.init(title: title, labels: ("Baseline", "Now")) }

  package init(title: String, labels: (expected: String, actual: String)) {
    self.title = title
    self.labels = labels
  }

  /// Adds a result.
  public mutating func add(_ result: SnapshotResult) {
    var result = result
    if artifactBytes > Self.mostArtifactBytes, !result.artifacts.isEmpty {
      result.artifacts = []
      result.warnings.append(Diagnostic(.note, "the report is full, so it has no pictures of \(result.name.quoted)"))
    }
    artifactBytes += result.artifacts.reduce(0) { $0 + $1.byteCount }
    results.append(result)
  }

  /// The results that should fail a test.
  public var failures: [SnapshotResult] { results.filter(\.isFailure) }

  /// "2 changed, 14 passed".
  package var tally: String {
    let parts = SnapshotResult.Status.allCases.filter { count($0) > 0 }.map {
      $0 == .error ? count($0).counting("error") : "\(count($0).grouped) \($0.rawValue)"
    }
    return parts.joined(separator: ", ")
  }

  func count(_ status: SnapshotResult.Status) -> Int { results.count { $0.status == status } }

  /// Failures first, and otherwise in the order that they came.
  var ordered: [SnapshotResult] {
    SnapshotResult.Status.allCases.flatMap { status in results.filter { $0.status == status } }
  }

  package var json: JSON {
    .object([
      "version": 1, "passed": failures.isEmpty, "total": results.count, "failed": failures.count,
      "differing": results.reduce(0) { $0 + ($1.differingPixels ?? 0) }, "results": ordered.map(\.json),
    ])
  }

  /// Writes `index.html`, `junit.xml`, `report.json` and `report.md`, and returns the page's path.
  @discardableResult
  public func write(to folder: String) throws -> String {
    let page = Path.join(folder, "index.html")
    try Disk.write(html, to: page)
    try Disk.write(Array(junit.utf8), to: Path.join(folder, "junit.xml"))
    try Disk.write(Array(json.pretty.utf8), to: Path.join(folder, "report.json"))
    try Disk.write(Array(markdown.utf8), to: Path.join(folder, "report.md"))
    return page
  }
}

extension SnapshotResult {
  var json: JSON {
    .object(omittingNil: [
      "name": name, "status": status.rawValue, "summary": summary, "reasons": reasons, "differing": differingPixels,
      "forgiven": comparison?.forgiven, "pixels": comparison?.total,
      "bounds": comparison.flatMap { $0.differing > 0 ? $0.bounds.rect : nil },
      "expectedSize": comparison.map { [$0.expectedSize.width, $0.expectedSize.height] },
      "actualSize": comparison.map { [$0.actualSize.width, $0.actualSize.height] }, "frames": frameCount,
      "firstDifferingFrame": firstDifferingFrame.map { JSON.object(["index": $0.index, "time": $0.time]) },
      "differingFrames": differingFrames.isEmpty ? nil : differingFrames.count,
      "unmeasuredFrames": unmeasuredFrames > 0 ? unmeasuredFrames : nil, "baseline": baseline,
      "warnings": warnings.isEmpty ? nil : warnings,
    ])
  }
}
