import RiffleDocuments

extension SceneBatch {
  /// Which of a scene's cards will be laid out.
  enum CardSelection {
    case all
    case shown(at: Double)
    case shownAtAnyTime
  }

  private static var rowsAhead: Int { 32 }

  /// The first `count` entries of a pass, with their remote images fetched ahead. Making an entry's scene waits for them.
  func fetchingAhead(
    _ next: @escaping () throws -> SceneEntry?, count: Int, cards: CardSelection, cancellation: Cancellation
  ) -> () throws -> SceneEntry? {
    guard let remote = files.remote else { return next }
    let prefetcher = ImagePrefetcher(remote)
    var (ahead, left) = ([Result<SceneEntry?, any Error>](), count)
    return {
      while left > 0, ahead.count < Self.rowsAhead {
        // A fault in a later row waits for its turn.
        let read = Result {
          try next().map { entry in
            // So does one in this row's scene, which is made again when it is drawn.
            let urls =
              (try? entry.scene().remoteImages(on: cards, limits: request.limits, cancellation: cancellation)) ?? []
            let images = prefetcher.fetch(urls)
            return entry.variant { _ in try images.wait(cancellation: cancellation) }
          }
        }
        left = (try? read.get()) == nil ? 0 : left - 1
        ahead.append(read)
      }
      return ahead.isEmpty ? nil : try ahead.removeFirst().get()
    }
  }
}

extension Scene {
  private static var mostImages: Int { 1000 }

  /// The URLs on the canvas and on some of the cards.
  func remoteImages(on selection: SceneBatch.CardSelection, limits: Limits, cancellation: Cancellation) throws
    -> [String]
  {
    var urls: [String] = []
    func collect(_ view: View) {
      view.forEachImage { image, _ in if Path.isRemote(image.source) { urls.append(image.source) } }
    }
    collect(canvas)
    for source in try sources(of: selection, limits: limits).prefix(Self.mostImages)
    where urls.count < Self.mostImages {
      try cancellation.check()
      (try? card(source: source))?.viewsWithPictures.forEach(collect)
    }
    return Array(urls.prefix(Self.mostImages))
  }

  private func sources(of selection: SceneBatch.CardSelection, limits: Limits) throws -> [Int] {
    let all = (0..<cards.count + addedCards.count).prefix(Self.mostImages)
    guard all.count > 1 else { return Array(all) }
    switch selection {
    case .all: return Array(all)
    case .shown(let time): return try Playback(self, limits: limits).state(at: time).poses.map(\.source)
    case .shownAtAnyTime:
      // A card that these moments miss is fetched when it is drawn.
      let playback = try Playback(self, limits: limits)
      let poses = try (0...100).flatMap { try playback.state(at: playback.duration * Double($0) / 100).poses }
      return Set(poses.map(\.source)).sorted()
    }
  }
}
