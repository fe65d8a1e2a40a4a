import Riffle
import RiffleDocuments
import RiffleText

extension Command {
  static let fonts = Command(
    name: "fonts", summary: "List the font families and files in reach: a scene's own, then the installed ones",
    operands: ["[SCENE]"], options: [.data, .set, .json], examples: ["riffle fonts", "riffle fonts card.yaml --json"]
  ) { arguments in
    var supplied: [FontFace] = []
    if let path = arguments.operands.first {
      let (request, files) = (try arguments.request(scene: path), try arguments.files())
      let scene = try SceneDocument(request.input, files: files, limits: request.limits).entry(row: nil).scene()
      supplied = try FontStore().fonts(in: scene.allFonts, files: files, limits: request.limits).faces
    }
    let families = [supplied, InstalledFonts.shared.faces].flatMap { faces in
      Dictionary(grouping: faces) { $0.families[0] }.sorted { $0.key < $1.key }
    }
    if arguments.has(.json) {
      let list = families.map { family, faces in
        let faces = faces.map { JSON.object(["style": $0.style, "variable": $0.isVariable, "file": $0.file]) }
        return JSON.object(["family": family, "faces": faces])
      }
      try Console.print(list.json)
    } else {
      let lines = families.flatMap { family, faces in
        [family] + faces.map { "  \($0.style)\($0.isVariable ? " (variable)" : ""): \($0.file)" }
      }
      try Console.print(lines.joined(separator: "\n"))
    }
    return .success
  }
}
