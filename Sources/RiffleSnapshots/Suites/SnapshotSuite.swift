import Riffle
import RiffleDocuments

/// Records, verifies or approves the snapshots of scene files and folders of them.
package struct SnapshotSuite {
  package enum Action: String, Sendable {
    /// Writes every baseline that is not up to date, and leaves orphans.
    case record
    /// Writes nothing.
    case verify
    /// Writes the baselines that would fail, and removes orphans.
    case approve
  }

  private struct Job {
    var scene: SceneSurvey.SceneFile
    /// The baseline's name in its home.
    var name: String
    var entry: Result<(SceneBatch, SceneEntry), RiffleError>

    var shownName: String { scene.home.shown(name) }
    var baseline: Baseline { scene.home.baseline(name) }
    var isRead: Bool { (try? entry.get()) != nil }

    /// The scene file that owns the baseline, if it is not this job's.
    func otherOwner(among owners: [String: String]) -> String? {
      owners[baseline.folder].flatMap { isRead && $0 != scene.fullPath ? $0 : nil }
    }
  }

  package var baselines: String?
  /// Folders that hold no scenes, such as the report's.
  package var skipped: [String] = []
  /// Only the snapshots that these pick. With none, all.
  package var names: [String] = []
  /// What is left out is as the baseline was recorded.
  package var sampling = CapturedSnapshot.Sampling()
  package var tolerance = Tolerance.exact
  /// The data and values for every scene. Its path is not used.
  package var request = RenderRequest(input: SceneInput(path: ""))
  package var keepsArtifacts = false
  package var cancellation = Cancellation()

  private let action: Action
  private let renderer: Renderer
  private let files: any FileSource

  package init(_ action: Action, renderer: Renderer, files: any FileSource) {
    self.action = action
    self.renderer = renderer
    self.files = files
  }

  /// `remark` gets what concerns no one snapshot. `deliver` also gets how many there are to draw.
  package func run(
    _ paths: [String], remark: (Diagnostic) -> Void, deliver: (SnapshotResult, _ total: Int) throws -> Void
  ) throws {
    try tolerance.validate()
    try sampling.validate()
    let survey = try SceneSurvey(paths, baselines: baselines, skipping: skipped, isReadOnly: action == .verify)
    let (all, filter) = (try jobs(in: survey, remark: remark), NameFilter(patterns: names))
    let (used, unread) = (Set(all.map(\.baseline.folder)), all.filter { !$0.isRead })
    // The baselines of rows that the options leave out are no orphans.
    let partial = request.input.rows != nil || request.input.condition != nil ? survey.scenes : []
    let orphans = survey.orphans(
      used: used, unread: Set(unread.map(\.baseline.folder) + partial.map { $0.home.baseline($0.name).folder }))
    let strays = survey.unreadable.filter { !used.contains($0.home.baseline($0.name).folder) }
    guard !all.isEmpty || !orphans.isEmpty else {
      throw RiffleError.input(
        "there is no scene in \(paths.map(\.quoted).joined(separator: ", "))",
        remedy: "name .yaml or .json scene files, or their folder")
    }
    try filter.check(
      against: all.map(\.shownName) + orphans.map { $0.baseline.home.shown($0.baseline.name) },
      unreadScenes: unread.map(\.shownName))

    let chosen = all.filter { $0.isRead ? filter.admits($0.shownName) : filter.mayAdmitOutput(of: $0.shownName) }
    let owners = survey.livingOwners
    let borrowed = chosen.compactMap { job in job.otherOwner(among: owners).map { (job: job, owner: $0) } }
    if action == .verify {
      let unused = survey.stored.filter { !used.contains($0.folder) && filter.admits($0.home.shown($0.name)) }
      remarks(on: borrowed, unused: unused).forEach(remark)
    } else if let (job, owner) = borrowed.first {
      throw RiffleError.input(
        "the baseline \(job.shownName.quoted) belongs to \(Self.shown(owner)), so \(job.scene.path.quoted) cannot replace it",
        remedy: "rename one of them, or give each its own \(option: "baselines")")
    }
    let together = max(1, min(renderer.threads, chosen.count))
    var waiting = chosen.makeIterator()
    try OrderedPipeline.run(threads: together) { () -> Job? in
      try cancellation.check()
      return waiting.next()
    } transform: { job, _ -> SnapshotResult in
      do {
        return try check(job, threads: renderer.threads / together)
      } catch let error as RiffleError where error.kind == .input {
        return SnapshotResult(name: job.shownName, error: error)
      }
    } deliver: {
      try deliver($0, chosen.count)
    }

    for (orphan, isSceneGone) in orphans where filter.admits(orphan.home.shown(orphan.name)) {
      // Approving some files says nothing about another that was deleted.
      let isApproved = action == .approve && (survey.hasFolder || !isSceneGone || !names.isEmpty)
      let result = try settle(orphan, isSceneGone: isSceneGone, removing: isApproved)
      if action == .verify || isApproved {
        try deliver(result, chosen.count)
      } else {
        let remedy = "remove it with `riffle snapshot approve` and --name \(result.name.shellWord.printable)"
        remark(
          Diagnostic(.warning, "the baseline \(result.name.quoted) is an orphan: \(result.summary)", remedy: remedy))
      }
    }
    for stray in strays where action == .verify && filter.admits(stray.home.shown(stray.name)) {
      try deliver(SnapshotResult(name: stray.home.shown(stray.name), error: stray.error), chosen.count)
    }
  }

  private static func shown(_ fullPath: String) -> String {
    let relative = Path.relative(fullPath, from: Path.current)
    return "\"\((relative.hasPrefix("../") ? fullPath : relative).printable)\""
  }

  /// Says whose baselines a copy is compared with, and which of the original's it makes no snapshot for.
  private func remarks(on borrowed: [(job: Job, owner: String)], unused: [SceneSurvey.Stored]) -> [Diagnostic] {
    guard let (job, owner) = borrowed.first else { return [] }
    let originals = Set(borrowed.map(\.owner))
    let others = originals.count > 1 ? ", and \((originals.count - 1).counting("other scene")) likewise" : ""
    let note = "\(job.scene.path.quoted) is compared with the baselines of \(Self.shown(owner))\(others)"
    let folders = Set(borrowed.filter(\.job.scene.isFound).map { Path.parent(of: $0.owner) })
    let unchecked = unused.filter {
      (originals.contains($0.scenePath) || folders.contains(Path.parent(of: $0.scenePath))) && Disk.exists($0.scenePath)
    }
    return [Diagnostic(.note, note)]
      + unchecked.map {
        let name = $0.home.shown($0.name).quoted
        return Diagnostic(.warning, "nothing was compared with the baseline \(name) of \(Self.shown($0.scenePath))")
      }
  }

  private func jobs(in survey: SceneSurvey, remark: (Diagnostic) -> Void) throws -> [Job] {
    var (jobs, dataFiles) = ([Job](), Set<String>())
    for scene in survey.scenes {
      try cancellation.check()
      var request = request
      request.input.path = scene.path
      let watched = WatchedFiles(files)
      do {
        let batch = try SceneBatch(request, files: watched, renderer: renderer)
        let document = batch.document
        try document.warnings.tolerated(strictly: request.isStrict).forEach(remark)
        let (nextEntry, start) = (try batch.entries(), jobs.count)
        do {
          while let entry = try nextEntry() {
            // A baseline's parent is its scene, so a row's `folder` becomes part of its name.
            let name = entry.name.replacing("/", with: "+")
            jobs.append(
              Job(
                scene: scene, name: document.isOnePerRow ? "\(scene.name)/\(name)" : scene.name,
                entry: .success((batch, entry))))
          }
        } catch {
          jobs.removeSubrange(start...)
          throw error
        }
      } catch let error as RiffleError where error.kind == .input {
        jobs.append(Job(scene: scene, name: scene.name, entry: .failure(error)))
      }
      dataFiles.formUnion(watched.record.paths.filter { $0 != scene.path }.map(Path.normalized))
    }
    let recorded = Set(survey.stored.map(\.scenePath))
    jobs.removeAll { job in
      guard !job.isRead, job.scene.isFound, !recorded.contains(job.scene.fullPath) else { return false }
      if dataFiles.contains(Path.normalized(job.scene.path)) { return true }
      guard !mentionsSceneKeys(job.scene.path) else { return false }
      remark(Diagnostic(.note, "skipped, since it has no `canvas` or `card`", at: FileLocation(file: job.scene.path)))
      return true
    }
    try checkForClashes(among: jobs)
    return jobs
  }

  private func mentionsSceneKeys(_ path: String) -> Bool {
    guard let bytes = try? files.contents(of: path, within: .sceneBytes, of: renderer.limits) else { return true }
    return SceneDocument.looksLikeScene(bytes)
  }

  private func checkForClashes(among jobs: [Job]) throws {
    var owners: [String: String] = [:]
    for job in jobs {
      guard let other = owners.updateValue(job.scene.path, forKey: job.baseline.folder) else { continue }
      throw RiffleError.input(
        "\(other.quoted) and \(job.scene.path.quoted) would share the baseline \(job.shownName.quoted)",
        remedy: "rename one of them")
    }
  }

  private func check(_ job: Job, threads: Int) throws -> SnapshotResult {
    let (batch, entry) = try job.entry.get()
    let sampling = sampling.completed(from: try? job.baseline.manifest())
    let prepared = try batch.prepare(entry, scale: sampling.scale ?? 1, cancellation: cancellation)
    var capture = try CapturedSnapshot(prepared, sampling: sampling, files: files, threads: threads)
    capture.warnings = try (entry.warnings + capture.warnings).tolerated(strictly: request.isStrict)
    capture.manifest.scene = Path.relative(job.scene.fullPath, from: Path.normalized(job.scene.home.folder))
    capture.manifest.isRow = job.name == job.scene.name ? nil : true
    var checker = Checker(mode: action == .record ? .all : action == .approve ? .failed : .never, tolerance: tolerance)
    (checker.limits, checker.keepsArtifacts) = (renderer.limits, keepsArtifacts)
    return try checker.check(capture, named: job.shownName, against: job.baseline)
  }

  private func settle(_ orphan: SceneSurvey.Stored, isSceneGone: Bool, removing: Bool) throws -> SnapshotResult {
    let (baseline, scene) = (orphan.home.baseline(orphan.name), Path.name(of: orphan.scenePath).quoted)
    var result = SnapshotResult(
      name: orphan.home.shown(orphan.name), status: removing ? .removed : .orphaned,
      summary: isSceneGone ? "its scene \(scene) is gone" : "\(scene) no longer makes it")
    result.baseline = baseline.folder
    if keepsArtifacts, let stored = try baseline.manifest() {
      result.frameCount = stored.frames.count
      // An orphan fails whether or not its pictures can still be shown.
      result.artifacts =
        (try? FailureArtifacts.frameImages(of: baseline, stored: stored, limits: renderer.limits)) ?? []
    }
    guard removing else { return result }
    try baseline.remove()
    let folder = Path.parent(of: baseline.folder)
    if Path.parent(of: orphan.name) != ".", try Disk.entries(of: folder).isEmpty { try Disk.remove(folder) }
    return result
  }
}

extension CapturedSnapshot.Sampling {
  /// Numbers are cut to the digits that a manifest keeps, so that a later run can repeat this one exactly.
  fileprivate func completed(from stored: Manifest?) -> Self {
    func kept(_ number: Double?) -> Double? { number.flatMap { Double($0.plain) } }
    let choosesFrames = time != nil || fps != nil
    return Self(
      time: choosesFrames ? kept(time) : stored?.at, fps: choosesFrames ? kept(fps) : stored?.fps,
      scale: kept(scale) ?? stored?.scale, keyFrames: keyFrames ?? stored?.keyFrames)
  }
}
