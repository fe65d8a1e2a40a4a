import Riffle
import RiffleDocuments
import RiffleImages

/// What the fuzzer's bytes are taken for. Any outcome will do but a trap, a hang or an error that is not the input's.
enum Target: String, CaseIterable {
  case json, csv, scene, placeholders, markup, colors, style, tailwind, element, png, svg
  case expressions, rich, posts, workbooks

  /// Small, so that the time goes into many inputs.
  static let limits = {
    var limits = Limits()
    (limits.canvasSide, limits.canvasPixels, limits.imagePixels) = (256, 20_000, 20_000)
    (limits.views, limits.textLength, limits.rows, limits.sceneBytes) = (200, 2000, 50, 100_000)
    return limits
  }()

  private static let renderer = Renderer(limits: limits, threads: 1)
  private static let dataScene = """
    {"canvas": {"width": 8, "height": 8}, "name": "{{a}}", "copies": "{{n | 1}}",
     "card": {"content": {"text": "{{a}}", "width": "{{b | 1}}", "if": "{{c | 1}}"}}}
    """
  private static let files = [
    "rows.csv": Array("a;b;c\nAda & <b>;1,5;red\n{{b}};-2;#0f08\n".utf8),
    "a.png": PNGTarget.file(describedBy: [2, 2, 1, 0] + [0, 9, 90, 200, 255, 1, 2, 3, 128]),
    "a.svg": Array(#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 2"><circle r="2"/></svg>"#.utf8),
  ]

  func run(_ bytes: [UInt8]) {
    let text = JSON.string(String(decoding: bytes, as: UTF8.self)).compact
    switch self {
    case .json:
      for name in ["data.json", "data.jsonl"] { read(Self.dataScene, data: (name, bytes)) }
      Self.read(scene: bytes, named: "scene.json", drawing: false)
    case .csv: for name in ["data.csv", "data"] { read(Self.dataScene, data: (name, bytes)) }
    case .scene: Self.read(scene: bytes, named: "scene.yaml", drawing: true)
    case .placeholders:
      for key in ["text", "width", "image", "background", "padding"] { read(view: "\"\(key)\": \(text)") }
    case .markup: read(view: "\"markup\": true, \"fontSize\": 6, \"maxLines\": 3, \"text\": \(text)", drawing: true)
    case .colors:
      for key in ["background", "color", "shadow", "border"] { read(view: "\"\(key)\": \(text)", drawing: true) }
    case .style:
      let children = #"[{"text": "Ag", "style": \#(text)}, {"image": "a.png", "style": \#(text)}]"#
      read(view: #""background": "teal", "children": [{"style": \#(text), "children": \#(children)}]"#, drawing: true)
    case .expressions: Self.fuzzExpression(bytes)
    case .rich: Self.fuzzRichText(bytes)
    case .posts: Self.fuzzPost(bytes)
    case .workbooks: Self.fuzzWorkbook(bytes)
    case .tailwind:
      read(view: #""children": [{"tw": \#(text), "children": [{"text": "Ag", "tw": \#(text)}]}]"#, drawing: true)
    case .element:
      read(view: #""element": \#(String(decoding: bytes, as: UTF8.self))"#, drawing: true)
    case .png: PNGTarget.run(bytes)
    case .svg:
      // It is rewritten and measured. Drawing is librsvg's part, and may rightly take minutes.
      Self.allowingRefusal {
        _ = try Picture(
          bytes, name: "it", identity: "", svg: DirectSVGEngine(), limits: Self.limits, cancellation: Cancellation())
      }
    }
  }

  private func read(_ scene: String, data: (name: String, bytes: [UInt8])) {
    Self.read(scene: Array(scene.utf8), named: "scene.json", data: data, drawing: false)
  }

  private func read(view keys: String, drawing: Bool = false) {
    let scene = #"{"canvas": {"width": 24, "height": 16}, "data": "rows.csv", "card": {"content": {\#(keys)}}}"#
    Self.read(scene: Array(scene.utf8), named: "scene.json", drawing: drawing)
  }

  static func read(
    scene: [UInt8], named name: String, data: (name: String, bytes: [UInt8])? = nil, beside: [String: [UInt8]] = [:],
    drawing: Bool
  ) {
    var (input, contents) = (SceneInput(path: name), files.merging(beside) { $1 })
    contents[name] = scene
    if let data { (input.dataPath, contents[data.name]) = data }
    let source = MemoryFiles(contents)
    allowingRefusal {
      let entries = try SceneDocument(input, files: source, limits: limits).entries()
      while let entry = try entries.next() {
        let parts = entry.name.utf8.split(separator: 0x2F, omittingEmptySubsequences: false)
        precondition(parts.allSatisfy { !$0.isEmpty && $0.first != 0x2E })
        allowingRefusal {
          let scene = try entry.scene()
          guard drawing, entry.number == 1 else { return }
          let prepared = try renderer.prepare(scene, scale: 1, files: source)
          try prepared.check()
          for time in Set([0, 0.13, 0.41, 0.78, 1].map { $0 * prepared.duration }).sorted() {
            _ = try prepared.picture(at: time)
          }
          _ = try prepared.inspect(at: prepared.duration / 2).json(frames: 1).compact
        }
      }
    }
  }

  static func allowingRefusal(_ body: () throws -> Void) {
    do {
      try body()
    } catch {
      guard let error = error as? RiffleError, error.kind == .input, !error.description.isEmpty else {
        fatalError("the input was not blamed for: \(error)")
      }
    }
  }
}
