import RiffleDocuments

/// Keeps a plan's outputs from replacing a file of its scene, even a picture of a row that is yet to come.
package final class OverwriteGuard: Sendable {
  private let plan: RenderPlan
  private let inputs: WatchedFiles
  private let cancellation: Cancellation
  private let hasSeenEveryRow: Monitor<Bool>

  /// `inputs` is the source that the plan reads through. `isChecked` says that it has read every row's files already.
  package init(for plan: RenderPlan, inputs: WatchedFiles, isChecked: Bool = false, cancellation: Cancellation) {
    (self.plan, self.inputs, self.cancellation) = (plan, inputs, cancellation)
    hasSeenEveryRow = Monitor(isChecked || !plan.document.isOnePerRow)
  }

  /// A sink for the plan's folder that refuses to replace an input.
  package var sink: DiskSink { DiskSink(folder: plan.folder) { try self.isInput($0) } }

  /// Throws if the sink would refuse one of `outputs`.
  package func check(_ outputs: [RenderReport.Output]) throws {
    for output in outputs {
      if plan.format.hasMap { try sink.checkPlace(ofMap: OutputWriter.mapName(forSheet: output.name)) }
      try sink.refuseInput(at: Path.join(plan.folder, output.name))
    }
  }

  private func isInput(_ path: String) throws -> Bool {
    // Looking ahead costs a pass over the rows, so it waits until there is a file to replace.
    guard Disk.exists(path) else { return false }
    try hasSeenEveryRow.update { isDone in
      if !isDone { try lookUpPicturesOfEveryRow() }
      isDone = true
    }
    return inputs.hasRead(path)
  }

  private func lookUpPicturesOfEveryRow() throws {
    let entries = try plan.document.allEntries()
    // A fault in the data is for the run to report, if it gets that far.
    while let entry = try? entries.next() {
      try cancellation.check()
      guard let scene = try? entry.scene(), let card = try? scene.card(source: 0) else { continue }
      for view in [scene.canvas] + ([card] + scene.addedCards).flatMap(\.viewsWithPictures) {
        view.forEachImage { image, _ in
          for case let path? in [image.source, image.fallback] where !Path.isDataURI(path) && !Path.isRemote(path) {
            _ = inputs.version(of: path)
          }
        }
      }
    }
  }
}
