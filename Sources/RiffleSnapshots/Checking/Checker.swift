import RiffleCore

/// Checks a take against its baseline, and records it if the mode says so.
package struct Checker: Sendable {
  package var mode: RecordMode
  package var tolerance: Tolerance
  package var limits = Limits()
  /// Whether failures keep their pictures, for a report.
  package var keepsEvidence = false

  package init(mode: RecordMode = .never, tolerance: Tolerance = .exact) {
    self.mode = mode
    self.tolerance = tolerance
  }

  /// Throws only if the system fails. A bad baseline is a failed result.
  package func check(_ take: Take, named name: String, against baseline: Baseline) throws -> SnapshotResult {
    try tolerance.validate()
    var result: SnapshotResult
    do {
      result = try verdict(on: take, named: name, against: baseline)
    } catch let error as RiffleError where error.kind == .input {
      result = SnapshotResult(name: name, error: error)
    }
    if records(result.status), !baseline.isFromLaterVersion {
      try baseline.write(take)
      if result.status == .new { result.summary = take.manifest.contents }
      if result.status == .error {
        (result.summary, result.reasons) = ("\(take.manifest.contents), in place of a damaged baseline", [])
      }
      result.status = .recorded
    }
    (result.baseline, result.warnings) = (baseline.folder, take.warnings)
    return result
  }

  private func records(_ status: SnapshotResult.Status) -> Bool {
    status != .passed && mode != .never && (mode != .missing || status == .new)
  }

  private func verdict(on take: Take, named name: String, against baseline: Baseline) throws -> SnapshotResult {
    guard let stored = try baseline.manifest() else {
      var result = SnapshotResult(name: name, status: .new, summary: "there is no baseline")
      result.frameCount = take.manifest.frames.count
      if keepsEvidence { result.evidence = try Evidence.shots(of: take) }
      return result
    }
    let verification = try Verification(
      take, against: baseline, stored: stored, tolerance: mode == .all ? .exact : tolerance, limits: limits)
    var result = verification.result(named: name)
    if result.isFailure, keepsEvidence { result.evidence = try Evidence.shots(of: verification) }
    if mode == .all, !result.isFailure, stored.bytes != take.manifest.bytes {
      (result.status, result.summary) = (
        .changed, "the pixels are the same, and what is stored with them is brought up to date"
      )
    }
    return result
  }
}

extension Manifest {
  /// "750 × 1050, 36 frames".
  fileprivate var contents: String { size.extent + (fps == nil ? "" : ", \(frames.count.counting("frame"))") }
}
