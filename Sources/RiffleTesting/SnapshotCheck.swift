import RiffleSystem

/// One call of an assertion: what to draw, and where its baseline is.
struct SnapshotCheck {
  /// What each baseline has been asserted to show in this process.
  private static let claims = Monitor([String: [String]]())

  var subject: SnapshotSubject
  var size: Size?
  var sampling: CapturedSnapshot.Sampling
  var label: String?
  var tolerance: Tolerance
  var isStrict: Bool
  var record: RecordMode?
  var folder: String?
  var test: String
  var file: String

  /// The test's name with no parameters, then the label.
  var name: String {
    // A raw identifier may hold brackets of its own.
    let end = test.hasSuffix(")") ? test.lastIndex(of: "(") : nil
    let label = label ?? sampling.time.map { "at-\($0.plain)" }
    return [String(test[..<(end ?? test.endIndex)]), label].compactMap { $0.map(Self.fileName) }.joined(separator: ".")
  }

  func run(asAssertion: Bool) -> SnapshotResult {
    do {
      var checker = Checker(mode: try record ?? Self.modeFromEnvironment(), tolerance: tolerance)
      (checker.keepsArtifacts, checker.isStrict) = (asAssertion, isStrict)
      let baseline = Baseline(named: name, in: try home())
      let capture = try subject.capture(size: size, sampling: sampling)
      if asAssertion { try claim(baseline, for: capture) }
      return try checker.check(capture, named: name, against: baseline)
    } catch {
      return SnapshotResult(name: name, error: error)
    }
  }

  private func home() throws -> String {
    if let folder { return folder }
    guard Disk.exists(file) else {
      throw RiffleError.input(
        "the test's file \(file.quoted) is not on this machine, so its baselines cannot be found",
        remedy: "run the tests where they were built, or pass the baselines' folder as `in:`")
    }
    return Path.join(Path.parent(of: file), "\(Baseline.homeName)/\(Path.stem(of: file))")
  }

  /// Two pictures under one name would overwrite each other's baseline on every recording.
  private func claim(_ baseline: Baseline, for capture: CapturedSnapshot) throws {
    let first = Self.claims.update { claims in
      claims[baseline.folder] = claims[baseline.folder] ?? capture.fingerprint
      return claims[baseline.folder]
    }
    guard first != capture.fingerprint else { return }
    throw RiffleError.input("another snapshot in this file has the same name", remedy: "tell them apart with `named:`")
  }

  private static func modeFromEnvironment() throws -> RecordMode {
    guard let text = Environment["RIFFLE_RECORD"] else { return .never }
    if let mode = RecordMode(rawValue: text.lowercased()) { return mode }
    throw RiffleError.input(
      "RIFFLE_RECORD cannot be \(text.quoted)", remedy: text.suggestion(from: RecordMode.allCases.map(\.rawValue)))
  }

  /// Letters, digits and inner dots, with a hyphen for each run of anything else. A long name ends in its hash.
  private static func fileName(_ text: String) -> String {
    let words = text.split { !($0.isLetter || $0.isNumber || $0 == "_" || $0 == "." || $0 == "-") }
    let name = String(words.joined(separator: "-").drop { $0 == "." })
    guard name.isEmpty || name.utf8.count > 100 else { return name }
    return String(name.unicodeScalars.prefix(22)) + Digest.sha256(Array(text.utf8)).prefix(10)
  }
}
