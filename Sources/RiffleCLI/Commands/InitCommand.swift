import RiffleCore
import RiffleSystem
import RiffleTemplates

extension Command {
  static let initialize = Command(
    name: "init", summary: "Write a working scene to start from, or list the templates",
    operands: ["[TEMPLATE]", "[DIR]"], examples: ["riffle init", "riffle init trading-card my-deck"]
  ) { arguments in
    guard let name = arguments.operands.first else {
      try Console.printTable(Template.all.map { [$0.name, $0.summary] })
      Console.tell("\nStart from one with: riffle init TEMPLATE [DIR]")
      return .success
    }
    let template = try Template.named(name)
    let folder = arguments.operands.dropFirst().first ?? template.name
    guard !folder.isEmpty else { throw RiffleError.input("DIR is empty", remedy: "name a folder, or leave it out") }
    try template.write(into: folder)

    let scene = Path.join(folder, Template.sceneFile)
    let operand = folder.hasPrefix("-") ? "./" + folder : folder
    let format = template.format == "png" ? "" : " --format \(template.format)"
    try Console.print(scene)
    Console.tell(
      """
      Wrote \(template.files.count.counting("file")). Next:
        riffle render \(operand.shellWord)\(format)
      Add --watch to draw it again each time you save.
      """)
    return .success
  }
}
