import RiffleDisplay
import RiffleVector

extension Page {
  /// The page as display lists. White paper needs no paint.
  func vectorPage() throws -> VectorPage {
    var drawings = try placements.flatMap { placement in
      let turn = Homography.translation(Rect(size: placement.scene.scene.size).center * -1)
        .then(.rotation(placement.isUpsideDown ? 180 : 0))
      return try placement.scene.drawings(
        at: time, through: turn.then(.translation(placement.frame.center)), window: placement.frame)
    }
    let lines = marks.map { DisplayItem.fill(BoxShape($0), .color(.black)) }
    drawings.append(
      .init(.items(lines, pictures: context.makePictureLoader()), map: Homography(), window: Rect(size: size)))
    return VectorPage(size: size, dpi: dpi, scale: scale, trimBox: trimBox, drawings: drawings)
  }
}

extension PreparedScene {
  /// The canvas and the cards at a moment, bottom first. `map` takes the canvas to the page.
  fileprivate func drawings(at time: Double, through map: Homography, window: Rect) throws -> [VectorPage.Drawing] {
    let state = try playback.state(at: time)
    let poses = state.poses.filter { $0.opacity > 0 && $0.scale * $0.scaleX * $0.scaleY != 0 }
    // Vectors have no perspective, so a moment in the middle of a gesture or a flip is a picture.
    guard state.touches.isEmpty,
      poses.allSatisfy({ $0.turn == nil && !$0.isTilted && !$0.overlays.values.contains { $0 > 0 } })
    else {
      return [.init(.pixels(try picture(at: time), over: Rect(size: scene.size)), map: map, window: window)]
    }
    return try withLayers(showing: state) { layers in
      let pictures = context.makePictureLoader()
      var poser = ViewPoser(state.canvasViews)
      let canvas = try layers.layouts.withCanvas { content, _ in
        try poser.pose(content.view).displayList(pictures: pictures)
      }
      return try [.init(.items(canvas, pictures: pictures), map: map, window: window)]
        + poses.reversed().map { pose in
          var poser = ViewPoser(pose.views)
          let (card, face) = try layers.layouts.withCard(pose) { layout, _ in
            (layout.card, try poser.pose(layout).displayList(of: .face(pose.face)))
          }
          let outline = card.box(size: pose.size)
          let place = Homography.translation(outline.frame.center * -1).then(
            .scale(x: pose.scale * pose.scaleX, y: pose.scale * pose.scaleY)
          )
          .then(.rotation(pose.rotation)).then(.translation(pose.center))
          let items: [DisplayItem] = .shadows(card.shadows, under: outline) + [.clip(face, to: outline)]
          return .init(.items(items, pictures: pictures), map: place.then(map), opacity: pose.opacity, window: window)
        }
    }
  }
}
