import RiffleDisplay

/// Where everything is at one moment, with no pixels.
package struct Inspection: Sendable {
  /// A view as it was laid out.
  package struct ViewState: Sendable {
    package var id: String?
    /// Where it is in its tree, such as `front/0/2`, for a view with no `id`.
    package var path: String
    /// In points from the top left of the card at rest, or of the canvas.
    package var frame: Rect
    package var text: (string: String, lines: Int, fontSize: Double, isTruncated: Bool)?
  }

  /// A card on the canvas.
  package struct CardState: Sendable {
    package var pose: CardPose
    package var views: [ViewState]
  }

  package var duration: Double
  package var report: StackReport
  /// Topmost first.
  package var cards: [CardState]
  package var canvasViews: [ViewState]
  package var warnings: [Diagnostic]

  /// What `riffle inspect` prints. Only views with an `id` are listed.
  package func json(frames: Int) -> JSON {
    .object([
      "duration": duration, "frames": frames, "remaining": report.remaining, "swiped": report.swiped,
      "events": report.events, "cards": cards.map(\.json), "canvas": JSON.object(["views": canvasViews.named]),
      "warnings": warnings,
    ])
  }
}

extension Inspection.CardState {
  fileprivate var json: JSON {
    let overlays = SwipeDirection.allCases.compactMap { direction in
      pose.overlays[direction].map { (key: direction.rawValue, value: $0.json) }
    }
    return .object([
      "index": pose.index, "face": pose.face.rawValue, "center": pose.center,
      "size": [pose.size.width, pose.size.height],
      "scale": pose.scale, "rotation": pose.rotation, "flip": pose.turn?.angle ?? 0, "opacity": pose.opacity,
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
      ])
    }
  }
}

extension PreparedScene {
  package func inspect(at time: Double) throws -> Inspection {
    let cards = try playback.state(at: time).poses.map { pose in
      let views = try placingErrors {
        try layers.withLayout(of: pose.source, size: pose.size) { layout in
          CardLayout.parts.flatMap {
            Self.states(of: layout.views[$0] ?? [], under: $0.name, origin: layout.trimBox.origin)
          }
        }
      }
      return Inspection.CardState(pose: pose, views: views)
    }
    let canvas = Self.states(of: [layers.canvas], under: Part.canvas.name)
    return Inspection(
      duration: duration, report: playback.report(at: time), cards: cards, canvasViews: canvas, warnings: warnings)
  }

  private static func states(of views: [PlacedView], under parent: String, origin: Point = .zero) -> [Inspection
    .ViewState]
  {
    views.enumerated().flatMap { index, placed in
      let state = Inspection.ViewState(
        id: placed.view.id, path: "\(parent)/\(index)", frame: placed.frame.offset(by: origin * -1), text: placed.text)
      return [state] + states(of: placed.children, under: state.path, origin: origin)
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
