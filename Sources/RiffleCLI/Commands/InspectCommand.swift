import Riffle

extension Command {
  static let inspect = Command(
    name: "inspect", summary: "Print where every card and view is at one moment, as JSON", operands: ["SCENE"],
    options: .moment + .input + [.json],
    examples: ["riffle inspect swipe.yaml --at 0.35", "riffle inspect cards.yaml --row 7"]
  ) { arguments in
    let request = try arguments.request(scene: arguments.operands[0])
    let (renderer, template) = (try arguments.renderer(), try SceneTemplate(request, files: arguments.files()))
    let state = try Interruption.cancellation.wait {
      try await renderer.inspect(template, options: RenderOptions(request))
    }
    Console.report(state.warnings)
    try Console.print(state.tree)
    return .success
  }
}
