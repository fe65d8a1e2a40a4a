import Riffle

extension Command {
  static let inspect = Command(
    name: "inspect", summary: "Print where every card and view is at one moment, as JSON", operands: ["SCENE"],
    options: .moment + .input + [.json],
    examples: ["riffle inspect swipe.yaml --at 0.35", "riffle inspect cards.yaml --row 7"]
  ) { arguments in
    let request = try arguments.request(scene: arguments.operands[0])
    let inspection = try RenderPlan(request, files: arguments.files(), renderer: arguments.renderer()).inspect()
    Console.report(inspection.warnings)
    try Console.print(inspection.json)
    return .success
  }
}
