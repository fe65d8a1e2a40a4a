extension Inspection {
  /// The corners on the canvas of every view that shows, with the line that made it. Bottom first.
  package var outlines: [JSON] {
    canvasViews.map { $0.outline(through: Homography()) }
      + cards.reversed().filter { $0.pose.opacity > 0 }.flatMap { card in
        let map = Homography.translation(card.trimOrigin)
          .then(card.pose.map(from: card.pose.size.pixels(scale: 1), scale: 1))
        return card.views.filter { $0.path.hasPrefix(card.pose.face.rawValue) }.map { $0.outline(through: map) }
      }
  }
}

extension Inspection.ViewState {
  fileprivate func outline(through map: Homography) -> JSON {
    let corners = [(frame.x, frame.y), (frame.maxX, frame.y), (frame.maxX, frame.maxY), (frame.x, frame.maxY)]
    return .object(omittingNil: [
      "id": id, "corners": corners.map { map.apply(to: Point(x: $0, y: $1)) }, "size": [frame.width, frame.height],
      "file": view.location?.file, "line": view.location?.line, "column": view.location?.column,
    ])
  }
}
