import RiffleCodecs

// One scene that is already made needs no plan: it has no rows, and its output has a name.
extension Renderer {
  func write(
    _ scene: Scene, to path: String, _ options: RenderOptions, cancellation: Cancellation, progress: ProgressHandler?
  ) throws -> [Diagnostic] {
    let format = try options.request.format ?? Destination.format(namedBy: path) ?? .frames
    let (folder, name) = Destination.split(path)
    return try make(scene, as: format, options, named: name, into: DiskSink(folder: folder), cancellation, progress)
      .warnings
  }

  func make(
    _ scene: Scene, as format: OutputFormat, _ options: RenderOptions, named name: String, into sink: any OutputSink,
    _ cancellation: Cancellation, _ progress: ProgressHandler?
  ) throws -> OutputWriter.Outcome {
    let print = options.request.print
    guard print.faces != .both, print.pages == nil else {
      throw RiffleError.input(
        "a scene makes one output, and \(option: print.pages == nil ? "face" : "pages") asks for several",
        remedy: "render a `SceneTemplate`")
    }
    var scene = scene
    scene.printing.face = print.faces?.list[0] ?? scene.printing.face
    scene.printing.isTrimmed = print.isTrimmed || scene.printing.isTrimmed
    scene.printing.showsGuides = print.showsGuides
    if options.noEllipsis { scene.ellipsis = .refuse }
    let writer = try OutputWriter(options.request, format: format, hasTimeline: !scene.timeline.isEmpty)

    let files = scene.resources.source(cancellation: cancellation)
    let images = try files.remote.map { remote in
      let cards: SceneBatch.CardSelection = writer.isAnimated ? .shownAtAnyTime : .shown(at: writer.time)
      return ImagePrefetcher(remote).fetch(
        try scene.remoteImages(on: cards, limits: limits, cancellation: cancellation))
    }
    defer { withExtendedLifetime(images) {} }
    try images?.wait(cancellation: cancellation)

    let prepared = try prepare(scene, scale: options.scale, files: files, cancellation: cancellation)
    return try writer.withMemory(for: prepared, threads: threads) { threads in
      try writer.make(prepared, named: name, into: sink, threads: threads, warnings: writer.notes) {
        progress?(RenderProgress(done: $0, total: $1, countsOutputs: false))
      }
    }
  }
}
