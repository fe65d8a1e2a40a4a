import RiffleDocuments

/// Compares a run with those before it into the same folder, to spare outputs that are current and find stale ones.
package final class OutputHistory: Sendable {
  private typealias Stamp = OutputLedger.Stamp

  /// A run that asks for neither `changed` nor `clean` keeps no ledger of more outputs than this.
  private static let mostUnasked = 20_000

  private let plan: RenderPlan
  private let skipsUnchanged: Bool
  private let cleans: Bool
  private let scene: String
  /// All that the rows have in common.
  private let identity: String
  private let ledger: Monitor<OutputLedger>
  private let unchanged = Monitor(Set<ExactString>())
  /// For each position in the ledger's inputs, that of the same files now, or nil if one has changed.
  private let checkedInputs = Monitor([Int: Int?]())
  private let fontStamps = Monitor(ExactDictionary<[Stamp]>())
  private let digestsByVersion = Monitor([String: String]())

  /// Nil if there is nothing to keep a history of.
  package init?(of plan: RenderPlan, skipsUnchanged: Bool, cleans: Bool) throws {
    let request = plan.batch.request
    if skipsUnchanged, plan.pages != nil {
      throw RiffleError.input(
        "\(option: "changed") needs a file for each row, and pages and PDF files hold several",
        remedy: "leave it out, and they are all drawn again")
    }
    if cleans, plan.document.isPartial {
      throw RiffleError.input(
        "\(option: "clean") would remove the outputs of the rows that \(option: "row") or \(option: "where") leaves out",
        remedy: "clean in a run of every row, or put the condition in the scene, as `where` under `data`")
    }
    guard skipsUnchanged || cleans || plan.destination.namesEachRow && plan.outputCount <= Self.mostUnasked else {
      return nil
    }
    (self.plan, self.skipsUnchanged, self.cleans) = (plan, skipsUnchanged, cleans)
    scene = Path.relative(Path.normalized(request.input.path), from: Path.normalized(plan.folder))
    let options = RenderOption.all.filter { !["row", "where"].contains($0.name) }.compactMap { option in
      option.text(request).map { "\(option.name)=\($0)" }
    }
    let values = request.input.overrides.sorted(by: <).flatMap { [$0.key, $0.value] }
    let parts = [riffleVersion, request.input.path, plan.document.identity, plan.format.name] + options + values
    identity = Digest.sha256(Array(parts.json.compact.utf8))
    ledger = Monitor(OutputLedger(of: plan.folder))
  }

  /// A sink like `guarded`, except that an output of the ledger's that no row has read is replaced at once.
  ///
  /// To be sure that it is no input of a later row, the guard would make every row's scene, changed or not.
  package func sink(like guarded: DiskSink, inputs: WatchedFiles) -> DiskSink {
    guard skipsUnchanged else { return guarded }
    let earlier = ledger.value
    let own = Set(earlier.outputs.values.flatMap(\.files).compactMap(\.version))
      .subtracting(earlier.inputs.joined().compactMap(\.version))
    return DiskSink(folder: plan.folder) { path in
      if Disk.status(of: path).map({ own.contains($0.version) }) != true { try guarded.refuseInput(at: path) }
      return inputs.hasRead(path)
    }
  }

  /// Calls `make`, unless the output is to be left alone.
  func outcome(
    of entry: SceneEntry, named name: String, make: (SceneBatch) throws -> (OutputWriter.Outcome, fonts: [String])
  ) throws
    -> OutputWriter.Outcome
  {
    let identity = String(Digest.sha256(Array((self.identity + plan.document.identity(of: entry)).utf8)).prefix(32))
    if skipsUnchanged, var earlier = ledger.update({ $0.outputs[name] }), earlier.identity == identity,
      let inputs = currentInputs(at: earlier.inputs), case let files = earlier.files.compactMap(currentOutput),
      files.count == earlier.files.count
    {
      (earlier.scene, earlier.inputs, earlier.files) = (scene, inputs, files)
      ledger.update { $0.outputs[name] = earlier }
      unchanged.update { _ = $0.insert(ExactString(name)) }
      return OutputWriter.Outcome()
    }
    let watched = WatchedFiles(plan.batch.files)
    var batch = plan.batch
    batch.files = watched
    let (outcome, fonts) = try make(batch)
    let record = watched.record
    add(name, identity: record.hasURLs ? nil : identity, inputs: stamps(in: record) + fonts.flatMap(stamps(ofFont:)))
    return outcome
  }

  private func stamps(in record: WatchedFiles.Record) -> [Stamp] {
    record.fileVersions.map { stamp($0.path, at: $0.path, version: $0.version) }
      + record.folderListings.map { Stamp(path: Path.join($0.path, ""), version: Self.version(ofListing: $0.names)) }
  }

  /// A run reads a font, or a folder of them, only for the first row that has it.
  private func stamps(ofFont path: String) -> [Stamp] {
    if let known = fontStamps.update({ $0[path] }) { return known }
    let watched = WatchedFiles(plan.batch.files)
    for file in (try? watched.files(under: path))?.map({ Path.join(path, $0) }) ?? [path] {
      _ = watched.version(of: file)
    }
    let found = stamps(in: watched.record)
    fontStamps.update { $0[path] = found }
    return found
  }

  /// Ends a run. Outputs that were left alone move out of the report, and stale ones are removed or noted.
  package func finish(_ report: inout RenderReport, isInput: (String) -> Bool) throws -> (unchanged: Int, removed: Int)
  {
    if plan.pages != nil { for output in report.outputs { add(output.name, identity: nil, inputs: []) } }
    let (made, unchanged) = (Set(report.outputs.map { ExactString($0.name) }), unchanged.value)
    report.outputs.removeAll { unchanged.contains(ExactString($0.name)) }
    // The name of a row that failed may not be known, so its earlier output could not be told from a stale one.
    guard report.failedCount == 0, !plan.document.isPartial, cleans || plan.destination.namesEachRow else {
      if cleans { report.warnings.append(Diagnostic(.note, "nothing was removed, since some outputs failed")) }
      return (unchanged.count, 0)
    }
    let outputs = ledger.value.outputs.pairs
    // Where case makes no difference, two names may be one file.
    let fresh = Set(outputs.filter { made.contains(ExactString($0.key)) }.flatMap(\.value.files).map(\.version))
    var stale: [String] = []
    for (name, output) in outputs where output.scene == scene && !made.contains(ExactString(name)) {
      let paths = output.files.compactMap(currentOutput).filter { !fresh.contains($0.version) }.map(\.path)
        .filter { isInside($0) && !isInput(Path.join(plan.folder, $0)) }
      if !paths.isEmpty { stale.append(name) }
      if cleans { try paths.forEach(remove) }
      if cleans || paths.isEmpty { ledger.update { $0.outputs[name] = nil } }
    }
    if !cleans, let first = stale.first {
      let message =
        "\(plan.folder.quoted) still has \(stale.count.counting("output")) of an earlier run, such as \(first.quoted)"
      report.warnings.append(
        Diagnostic(.note, message, remedy: "\(option: "clean") removes what this run did not write"))
    }
    return (unchanged.count, cleans ? stale.count : 0)
  }

  /// Stores what has been made so far.
  package func save() throws {
    if Disk.isFolder(plan.folder) { try ledger.value.save(inFolder: skipsUnchanged || cleans) }
  }

  private func add(_ name: String, identity: String?, inputs: [Stamp]) {
    var names = plan.format.hasMap ? [name, OutputWriter.mapName(forSheet: name)] : [name]
    if plan.format.isFolder {
      let manifest = try? Disk.read(Path.join(Path.join(plan.folder, name), FrameManifest.name))
      names = (manifest.flatMap(FrameManifest.files) ?? [FrameManifest.name]).map { Path.join(name, $0) }
    }
    let files = names.map { name in
      let path = Path.join(plan.folder, name)
      return stamp(name, at: path, version: Disk.status(of: path)?.version)
    }
    ledger.update {
      let position = $0.position(of: inputs)
      $0.outputs[name] = OutputLedger.Output(scene: scene, identity: identity, inputs: position, files: files)
    }
  }

  /// Only a run that asks for a history pays for digests.
  private func stamp(_ name: String, at path: String, version: String?) -> Stamp {
    Stamp(path: name, version: version, digest: skipsUnchanged || cleans ? digest(of: path, version: version) : nil)
  }

  /// Nil unless the file still has that version.
  private func digest(of path: String, version: String?) -> String? {
    guard let version else { return nil }
    if let known = digestsByVersion.update({ $0[version] }) { return known }
    guard let status = Disk.status(of: path), status.isRegularFile, status.size <= 1 << 28,
      let bytes = try? Disk.read(path),
      Disk.status(of: path)?.version == version
    else { return nil }
    let digest = Digest.sha256(bytes)
    digestsByVersion.update { $0[version] = digest }
    return digest
  }

  /// The stamp as it is now, or nil if the file's bytes may have changed.
  private func current(_ stamp: Stamp, at path: String, version: String?) -> Stamp? {
    if version == stamp.version { return version != nil || !Disk.exists(path) ? stamp : nil }
    guard stamp.digest != nil, digest(of: path, version: version) == stamp.digest else { return nil }
    return Stamp(path: stamp.path, version: version, digest: stamp.digest)
  }

  private func currentOutput(_ stamp: Stamp) -> Stamp? {
    let path = Path.join(plan.folder, stamp.path)
    return Disk.status(of: path).flatMap { $0.isRegularFile ? current(stamp, at: path, version: $0.version) : nil }
  }

  /// It asks the plan's own source, so that a watch and the guard against overwriting know of these files too.
  private func currentInputs(at position: Int) -> Int? {
    if let known = checkedInputs.update({ $0[position] }) { return known }
    let (earlier, files) = (ledger.update { $0.inputs[position] }, plan.batch.files)
    let stamps = earlier.compactMap { stamp -> Stamp? in
      guard stamp.path.hasSuffix("/") else {
        return current(stamp, at: stamp.path, version: files.version(of: stamp.path))
      }
      return (try? files.files(under: stamp.path)).map(Self.version) == stamp.version ? stamp : nil
    }
    let now = stamps.count == earlier.count ? ledger.update { $0.position(of: stamps) } : nil
    checkedInputs.update { $0[position] = .some(now) }
    return now
  }

  private static func version(ofListing names: [String]) -> String { Digest.sha256(Array(names.json.compact.utf8)) }

  /// A ledger is only a file, which anyone may have written.
  private func isInside(_ name: String) -> Bool {
    !Path.isAbsolute(name) && !Path.components(of: name).contains("..")
      && Path.resolved(Path.join(plan.folder, name)) == Path.join(Path.normalized(plan.folder), name)
  }

  /// Removes a file, and the subfolders that this leaves empty.
  private func remove(_ name: String) throws {
    var name = name
    repeat {
      try Disk.remove(Path.join(plan.folder, name))
      name = Path.parent(of: name)
    } while try name != "." && Disk.entries(of: Path.join(plan.folder, name)).isEmpty
  }
}
