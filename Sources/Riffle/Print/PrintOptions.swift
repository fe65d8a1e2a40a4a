import RiffleDocuments

/// The options of a render that are for print.
package struct PrintOptions: Sendable, Hashable {
  package enum Faces: String, Sendable, CaseIterable {
    case front, back, both

    var list: [Face] { self == .both ? [.front, .back] : self == .front ? [.front] : [.back] }
  }

  /// With none, each card shows the side that its scene says.
  package var faces: Faces?
  package var isTrimmed = false
  package var showsGuides = false
  /// The name of one of the scene's page layouts.
  package var pages: String?

  /// How many outputs each row makes.
  var outputsPerRow: Int { faces == .both ? 2 : 1 }

  /// Turns a pass over rows into one over their outputs, each of which shows its card as these options say.
  func outputs(of nextRow: @escaping () throws -> SceneEntry?) -> () throws -> SceneEntry? {
    guard self != PrintOptions() else { return nextRow }
    var waiting: [SceneEntry] = []
    return {
      if waiting.isEmpty, let row = try nextRow() {
        let sides: [Face?] = faces?.list ?? [nil]
        waiting = sides.reversed().map { face in
          row.variant(
            suffix: faces == .both ? face.map { "-\($0.rawValue)" } ?? "" : "", repeatsWarnings: face == sides[0]
          ) {
            apply(to: &$0, face: face)
          }
        }
      }
      return waiting.popLast()
    }
  }

  func apply(to scene: inout Scene, face: Face?) {
    (scene.printing.face, scene.printing.isTrimmed, scene.printing.showsGuides) = (face, isTrimmed, showsGuides)
  }
}

extension RenderOption {
  static let printing: [RenderOption] = [
    .init("face", .input, optional: \.print.faces, .choice, "The side of each card to draw"),
    .init("trim", .input, \.print.isTrimmed, .flag, "Cut a card that has no canvas to its own size, without its bleed"),
    .init("guides", .input, \.print.showsGuides, .flag, "Draw each card's trim line and safe line"),
    .init(
      "pages", .output, optional: \.print.pages,
      OptionSyntax(
        placeholder: "LAYOUT", expected: "a name under the scene's `pages`", parse: { $0.isEmpty ? nil : $0 }),
      "Put the cards on pages, by this layout of the scene's"),
  ]
}
