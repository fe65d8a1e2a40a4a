import RiffleCore

/// Checks a capture against its baseline, and records it if the mode says so.
package struct Checker: Sendable {
  package var mode: RecordMode
  package var tolerance: Tolerance
  package var limits = Limits()
  /// Whether a warning is thrown as an error, so that nothing is recorded.
  package var isStrict = false
  /// Whether failures keep their pictures, for a report.
  package var keepsArtifacts = false

  package init(mode: RecordMode = .never, tolerance: Tolerance = .exact) {
    self.mode = mode
    self.tolerance = tolerance
  }

  /// Throws if the system fails, or for ``isStrict``. A bad baseline is a failed result.
  package func check(_ capture: CapturedSnapshot, named name: String, against baseline: Baseline) throws
    -> SnapshotResult
  {
    try tolerance.validate()
    _ = try capture.warnings.tolerated(strictly: isStrict)
    var result: SnapshotResult
    do {
      result = try verdict(on: capture, named: name, against: baseline)
    } catch let error as RiffleError where error.kind == .input {
      result = SnapshotResult(name: name, error: error)
    }
    if records(result.status), !baseline.isFromLaterVersion {
      try baseline.write(capture)
      if result.status == .new { result.summary = capture.manifest.contents }
      if result.status == .error {
        (result.summary, result.reasons) = ("\(capture.manifest.contents), in place of a damaged baseline", [])
      }
      result.status = .recorded
    }
    (result.baseline, result.warnings) = (baseline.folder, capture.warnings)
    return result
  }

  private func records(_ status: SnapshotResult.Status) -> Bool {
    status != .passed && mode != .never && (mode != .missing || status == .new)
  }

  private func verdict(on capture: CapturedSnapshot, named name: String, against baseline: Baseline) throws
    -> SnapshotResult
  {
    guard let stored = try baseline.manifest() else {
      var result = SnapshotResult(name: name, status: .new, summary: "there is no baseline")
      result.frameCount = capture.manifest.frames.count
      if keepsArtifacts { result.artifacts = try FailureArtifacts.frameImages(of: capture) }
      return result
    }
    let verification = try Verification(
      capture, against: baseline, stored: stored, tolerance: mode == .all ? .exact : tolerance, limits: limits)
    var result = verification.result(named: name)
    if result.isFailure, keepsArtifacts { result.artifacts = try FailureArtifacts.frameImages(of: verification) }
    if mode == .all, !result.isFailure, stored.bytes != capture.manifest.bytes {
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
