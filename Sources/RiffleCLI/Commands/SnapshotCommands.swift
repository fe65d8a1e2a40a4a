import Riffle
import RiffleSnapshots

extension Option {
  fileprivate static let baselines = Option(
    "baselines", value: "DIR", help: "Where baselines are kept (default: \(Baseline.homeName) beside each scene)")
  fileprivate static let snapshotName = Option(
    "name", value: "NAME", help: "Only this snapshot; may have * and ?, and be repeated")
  fileprivate static let oneMoment = Option(
    "at", value: "SECONDS", help: "Take one moment (default: as recorded, else every frame)")
  fileprivate static let frameRate = Option("fps", value: "N", help: "Frames a second (default: as recorded, else 50)")
  fileprivate static let density = Option(
    "scale", value: "N", help: "Pixels to the point (default: as recorded, else 1)")
  fileprivate static let keyFrames = Option(
    "key-frames", value: "N",
    help: "Frames of an animation kept as pictures (default: as recorded, else \(CapturedSnapshot.defaultKeyFrames))")
}

extension Command {
  static let snapshot = Command(
    name: "snapshot", summary: "Test that scenes still look as they did, frame by frame",
    examples: ["riffle snapshot record scenes", "riffle snapshot verify scenes --report Output/report"],
    subcommands: [
      snapshotAction(
        .record, summary: "Write the baselines of scene files, or of folders of them", options: [.keyFrames],
        examples: ["riffle snapshot record scenes", "riffle snapshot record flip.yaml --fps 30 --baselines golden"]),
      snapshotAction(
        .verify, summary: "Fail if a snapshot is new, changed or orphaned; writes no baseline", options: .tolerance,
        examples: ["riffle snapshot verify scenes --report Output/report"]),
      snapshotAction(
        .approve, summary: "Accept what verify fails on: write new and changed baselines, and remove orphans",
        options: [.keyFrames] + .tolerance,
        examples: ["riffle snapshot approve scenes", "riffle snapshot approve scenes --name people/ada"]),
    ])

  private static func snapshotAction(
    _ action: SnapshotSuite.Action, summary: String, options: [Option], examples: [String]
  ) -> Command {
    let common: [Option] = [.baselines, .snapshotName, .report, .json, .markdown, .oneMoment, .frameRate, .density]
    let input: [Option] = [.data, .set, .jobs] + .selection + .fileAccess + .limits
    return Command(
      name: action.rawValue, summary: summary, operands: ["SCENE..."], options: common + options + input,
      examples: examples
    ) {
      try runSnapshots(action, arguments: $0)
    }
  }
}

private func runSnapshots(_ action: SnapshotSuite.Action, arguments: Arguments) throws -> ExitStatus {
  var (suite, paths) = (try arguments.suite(for: action), arguments.operands)
  // `approve scenes card` reads naturally, so after the first, a word that is no path is a name.
  if action == .approve {
    suite.names += paths.dropFirst().filter { !Disk.exists($0) }
    paths = [paths[0]] + paths.dropFirst().filter(Disk.exists)
  }
  let approval = arguments.approval(of: paths)
  var report = SnapshotReport(title: "Snapshots")
  if action == .verify { report.approval = "\(approval) --name" }
  var warnings: [Diagnostic] = []
  let bar = ProgressBar(counting: "snapshots")
  defer { bar.clear() }
  Interruption.listen()
  try suite.run(paths) {
    warnings.append($0)
  } deliver: { result, total in
    report.add(result)
    bar.update(done: min(report.results.count, total), total: total)
  }
  bar.clear()
  Console.report(warnings)
  try arguments.present(report, counting: "snapshot")

  let errors = report.results.count { $0.status == .error }
  if action == .verify, report.failures.count > errors {
    if !arguments.has(.report) { Console.tell("To see the differences, add --report Output/report") }
    Console.tell("To accept them: \(approval)" + suite.names.map { " --name \($0.shellWord)" }.joined())
  }
  return report.failures.isEmpty ? .success : errors == report.results.count ? .badInput : .failure
}

extension Arguments {
  fileprivate func suite(for action: SnapshotSuite.Action) throws -> SnapshotSuite {
    var suite = SnapshotSuite(action, renderer: try renderer(), files: try files())
    let request = try request(scene: "")
    try checkReportFormat()
    if let empty = [Option.baselines, .report].first(where: { string($0) == "" }) {
      throw RiffleError.input("--\(empty.name) is empty", remedy: "name a folder")
    }
    suite.request = request
    suite.sampling = CapturedSnapshot.Sampling(
      time: request.time, fps: request.fps, scale: try number(.density),
      keyFrames: try integer(.keyFrames, in: 2...Int.max))
    (suite.baselines, suite.names, suite.tolerance) = (string(.baselines), strings(.snapshotName), try tolerance())
    (suite.skipped, suite.keepsArtifacts) = (strings(.report), has(.report))
    suite.cancellation = Interruption.cancellation
    return suite
  }

  /// The command that accepts what this run of `verify` sees.
  fileprivate func approval(of paths: [String]) -> String {
    let options: [Option] =
      [.baselines, .oneMoment, .frameRate, .density, .data, .set] + [Option].selection.filter { $0.name != "strict" }
      + .fileAccess + .tolerance + .limits
    let flags = options.filter(has).flatMap { option in
      option.value == nil ? ["--\(option.name)"] : strings(option).flatMap { ["--\(option.name)", $0] }
    }
    return (["riffle", "snapshot", "approve"] + paths + flags).map(\.shellWord).joined(separator: " ")
  }
}
