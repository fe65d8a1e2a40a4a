import Riffle

extension Command {
  static let check = Command(
    name: "check", summary: "Report every error and warning in scenes, with nothing drawn", operands: ["SCENE..."],
    options: .input + [.jobs, .json], examples: ["riffle check scenes/*.yaml --strict"]
  ) { arguments in
    let (renderer, files) = (try arguments.renderer(), try arguments.files())
    var (errors, warnings) = ([Diagnostic](), [Diagnostic]())
    for scene in arguments.operands {
      let request = try arguments.request(scene: scene)
      var report = RenderReport()
      do {
        let template = try SceneTemplate(request, files: files)
        report = try ProgressBar.show {
          try await renderer.check(template, options: RenderOptions(request), progress: $0)
        }.report
      } catch let error as RiffleError where error.kind == .input {
        report.failures = error.diagnostics
      }
      Console.report(report.warnings + report.failures)
      errors += report.failures
      warnings += report.warnings
    }
    if arguments.has(.json) { try Console.print(.object(["errors": errors, "warnings": warnings])) }
    let counts = "\(errors.count.counting("error")), \(warnings.count { $0.severity == .warning }.counting("warning"))"
    Console.tell("Checked \(arguments.operands.count.counting("scene")): \(counts)")
    return errors.isEmpty ? .success : .badInput
  }
}
