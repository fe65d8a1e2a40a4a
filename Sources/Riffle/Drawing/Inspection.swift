import RiffleDisplay

/// Where everything is at one moment, with no pixels.
package struct Inspection: Sendable {
  /// A view as it was laid out.
  package struct ViewState: Sendable {
    package var view: View
    package var id: String? { view.id }
    /// Where it is in its tree, such as `front/0/2`, for a view with no `id`.
    package var path: String
    /// In points from the top left of the card at rest, or of the canvas.
    package var frame: Rect
    package var text: (string: String, lines: Int, fontSize: Double, isTruncated: Bool)?
    /// Nil unless the timeline animates it.
    package var motion: ViewMotion?
  }

  /// A card on the canvas.
  package struct CardState: Sendable {
    package var pose: CardPose
    package var views: [ViewState]
    /// How far the card's own corner is inside its bleed.
    var trimOrigin: Point
  }

  package var duration: Double
  package var report: StackReport
  /// Topmost first.
  package var cards: [CardState]
  package var canvasViews: [ViewState]
  /// Those that the timeline animates.
  package var variables: [String: VariableValue]
  package var warnings: [Diagnostic]

  /// What `riffle inspect` prints. Only views with an `id` are listed.
  package func json(frames: Int) -> JSON {
    let values = variables.sorted { $0.key < $1.key }.map { (key: $0.key, value: $0.value.json) }
    return .object(omittingNil: [
      "duration": duration, "frames": frames, "remaining": report.remaining, "swiped": report.swiped,
      "events": report.events, "cards": cards.map(\.json), "canvas": JSON.object(["views": canvasViews.named]),
      "variables": values.isEmpty ? nil : JSON.members(values), "warnings": warnings,
    ])
  }
}

extension Inspection.CardState {
  fileprivate var json: JSON {
    let overlays = SwipeDirection.allCases.compactMap { direction in
      pose.overlays[direction].map { (key: direction.rawValue, value: $0.json) }
    }
    let extras = pose.tiltAndStretch
    func extra(_ name: String) -> Double? { extras.first { $0.name == name }?.value }
    return .object(omittingNil: [
      "index": pose.index, "face": pose.face.rawValue, "center": pose.center,
      "size": [pose.size.width, pose.size.height],
      "scale": pose.scale, "rotation": pose.rotation, "flip": pose.turn?.angle ?? 0, "opacity": pose.opacity,
      "scaleX": extra("scaleX"), "scaleY": extra("scaleY"), "rotateX": extra("rotateX"), "rotateY": extra("rotateY"),
      "overlays": JSON.members(overlays), "views": views.named,
    ])
  }
}

extension [Inspection.ViewState] {
  fileprivate var named: [JSON] {
    filter { $0.id != nil }.map {
      .object(omittingNil: [
        "id": $0.id, "frame": $0.frame, "text": $0.text?.string, "lines": $0.text?.lines, "fontSize": $0.text?.fontSize,
        "truncated": $0.text?.isTruncated == true ? true : nil,
        "offset": $0.motion?.offset, "scale": $0.motion?.scale, "rotation": $0.motion?.rotation,
        "opacity": $0.motion?.opacity,
      ])
    }
  }
}

extension CardPose {
  /// Those of `scaleX`, `scaleY`, `rotateX` and `rotateY` that are not as at rest.
  package var tiltAndStretch: [(name: String, value: Double)] {
    [("scaleX", scaleX, 1), ("scaleY", scaleY, 1), ("rotateX", rotateX, 0), ("rotateY", rotateY, 0.0)]
      .filter { $0.1 != $0.2 }.map { ($0.0, $0.1) }
  }
}

extension VariableValue {
  fileprivate var json: JSON { if case .number(let number) = self { .number(number) } else { .string(text) } }
}

extension PreparedScene {
  package func inspect(at time: Double) throws -> Inspection {
    let state = try playback.state(at: time)
    return try withLayers(showing: state) { layers in
      let cards = try state.poses.map { pose in
        try layers.layouts.withCard(pose) { layout, _ in
          var poser = ViewPoser(pose.views)
          let views = CardLayout.parts.flatMap {
            Self.states(of: layout.views[$0] ?? [], under: $0.name, origin: layout.trimBox.origin, poser: &poser)
          }
          return Inspection.CardState(pose: pose, views: views, trimOrigin: layout.trimBox.origin)
        }
      }
      var poser = ViewPoser(state.canvasViews)
      let canvas = try layers.layouts.withCanvas { content, _ in
        Self.states(of: [content.view], under: Part.canvas.name, origin: .zero, poser: &poser)
      }
      return Inspection(
        duration: duration, report: playback.report(at: time), cards: cards, canvasViews: canvas,
        variables: state.variables, warnings: warnings)
    }
  }

  private static func states(of views: [PlacedView], under parent: String, origin: Point, poser: inout ViewPoser)
    -> [Inspection.ViewState]
  {
    views.enumerated().flatMap { index, placed in
      let state = Inspection.ViewState(
        view: placed.view, path: "\(parent)/\(index)", frame: placed.frame.offset(by: origin * -1), text: placed.text,
        motion: poser.motion(of: placed.view))
      return [state] + states(of: placed.children, under: state.path, origin: origin, poser: &poser)
    }
  }
}

extension Part {
  fileprivate var name: String {
    switch self {
    case .canvas: "canvas"
    case .shadow: "shadow"
    case .face(let face): face.rawValue
    case .overlay(let direction): direction.rawValue
    }
  }
}
