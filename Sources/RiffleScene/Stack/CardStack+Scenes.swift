extension CardStack {
  /// Whether the stack keeps what it plays for ``scene``.
  public var isRecording: Bool { recorder != nil }

  /// What the stack has played since ``startRecording()``, carried on until it is at rest.
  ///
  /// When it is not recording, the scene starts now. Its canvas, fonts and `showTouches` are yours to set.
  public var scene: Scene { (recorder ?? Recorder(animator, cards: loaded)).scene(of: self, until: animator) }

  /// A scene with no timeline that shows the stack as it looks now, in the middle of a move or not.
  public var snapshot: Scene { Recorder(animator, cards: loaded).scene(of: self, until: nil) }

  /// Starts a new recording now. It keeps every card that is shown, so its memory grows until it is stopped.
  public func startRecording() { recorder = Recorder(animator, cards: loaded) }

  /// Ends the recording, and returns its ``scene``.
  @discardableResult
  public func stopRecording() -> Scene {
    defer { recorder = nil }
    return scene
  }
}
