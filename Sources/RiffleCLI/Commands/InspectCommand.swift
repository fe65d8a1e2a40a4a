import Riffle

extension Command {
  static let inspect = Command(
    name: "inspect", summary: "Print where every card and view is at one moment, as JSON", operands: ["SCENE"],
    options: [.at] + .input + [.json],
    examples: ["riffle inspect swipe.yaml --at 0.35", "riffle inspect cards.yaml --row 7"]
  ) { arguments in
    let request = try arguments.request(scene: arguments.operands[0])
    let plan = try RenderPlan(request, files: arguments.files(), renderer: arguments.renderer())
    let entry = try plan.document.entry(row: request.row)
    let film = try plan.film(of: entry, cancellation: Cancellation())
    var inspection = try film.inspect(at: request.time ?? 0)
    inspection.warnings = try (plan.document.warnings + entry.warnings + inspection.warnings).tolerated(
      strictly: request.isStrict)
    Console.report(inspection.warnings)
    try Console.print(inspection.json(frames: Reel(film, fps: plan.fps).count))
    return .success
  }
}
