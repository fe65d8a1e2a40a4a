import RiffleCore
import RiffleText
import RiffleViews

extension TextBlock {
  /// Whether none of its colours can be seen through.
  package var isOpaque: Bool {
    (stroke?.color.alpha ?? 255) == 255
      && lines.allSatisfy { line in
        line.runs.allSatisfy { $0.color.alpha == 255 && ($0.edge?.color.alpha ?? 255) == 255 }
          && line.decorations.allSatisfy { $0.color.alpha == 255 }
      }
  }

  /// The text's shape: every colour at full strength, and no shadow.
  package var opaque: TextBlock {
    var block = self
    block.shadows = []
    block.stroke?.color.alpha = 255
    for line in lines.indices {
      for run in lines[line].runs.indices {
        block.lines[line].runs[run].color.alpha = 255
        block.lines[line].runs[run].edge?.color.alpha = 255
      }
      for index in lines[line].decorations.indices { block.lines[line].decorations[index].color.alpha = 255 }
    }
    return block
  }
}
