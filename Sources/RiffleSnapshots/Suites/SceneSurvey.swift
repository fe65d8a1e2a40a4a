import RiffleCore

/// The scene files that some paths lead to, the baselines kept for them, and the name that pairs each with each.
struct SceneSurvey {
  /// A folder of baselines.
  struct Home: Hashable {
    var folder: String
    /// What its baselines' names start with when they are shown.
    var prefix = ""

    func shown(_ name: String) -> String { Path.join(prefix, name) }
    func baseline(_ name: String) -> Baseline { Baseline(named: name, in: folder) }
  }

  struct SceneFile {
    /// As it was given, for messages.
    var path: String
    var fullPath: String
    /// Whether a folder led to it, in which case it may be no scene at all.
    var isFound: Bool
    var home = Home(folder: "")
    var name = ""
  }

  /// A baseline that a scene file recorded.
  struct Stored {
    var home: Home
    var name: String
    var sceneName: String
    var scenePath: String
  }

  private(set) var scenes: [SceneFile] = []
  private(set) var stored: [Stored] = []
  /// Baselines that cannot be read, so that nothing tells whose they are.
  private(set) var unreadable: [(home: Home, name: String, error: any Error)] = []
  /// The deepest folder that holds all the paths. Names are relative to it.
  let base: String
  let hasFolder: Bool

  /// With no `baselines`, each scene's are in `__Snapshots__` beside it.
  init(_ paths: [String], baselines: String?, skipping skipped: [String]) throws {
    for path in paths where !Disk.exists(path) { _ = try FileDescriptor(reading: path) }
    let folders = paths.map { Path.components(of: Path.normalized(Disk.isFolder($0) ? $0 : Path.parent(of: $0))) }
    let shared = folders.reduce(folders.first ?? []) { zip($0, $1).prefix { $0 == $1 }.map(\.0) }
    base = "/" + shared.joined(separator: "/")
    hasFolder = paths.contains(where: Disk.isFolder)

    var homes = Set(baselines.map { [Home(folder: $0)] } ?? [])
    var seen = Set<String>()
    for path in paths {
      let isFolder = Disk.isFolder(path)
      let found = isFolder ? try Self.search(path, skipping: skipped.map(Path.normalized)) : (files: [path], homes: [])
      if baselines == nil { homes.formUnion(found.homes.map(home(in:))) }
      for file in found.files {
        let fullPath = Path.join(Path.normalized(Path.parent(of: file)), Path.name(of: file))
        guard seen.insert(fullPath).inserted else { continue }
        let home = baselines.map { Home(folder: $0) } ?? home(in: Path.parent(of: file))
        let folder = baselines == nil ? "" : Path.relative(Path.parent(of: fullPath), from: base)
        scenes.append(
          SceneFile(
            path: file, fullPath: fullPath, isFound: isFolder, home: home, name: Path.join(folder, Path.stem(of: file)))
        )
        homes.insert(home)
      }
    }
    for home in homes.sorted(by: { $0.folder < $1.folder }) { try readBaselines(in: home) }
    if baselines != nil { keepRecordedNames() }
  }

  private func home(in folder: String) -> Home {
    let full = Path.normalized(folder)
    let shown = Path.relative(full, from: Path.current)
    return Home(
      folder: Path.join(shown.hasPrefix("..") ? full : shown, Baseline.homeName),
      prefix: Path.relative(full, from: base))
  }

  /// The YAML and JSON files under `folder`, and the folders that have baselines beside their scenes.
  private static func search(_ folder: String, skipping skipped: [String]) throws -> (files: [String], homes: [String])
  {
    var found = (files: [String](), homes: [String]())
    for name in try Disk.entries(of: folder) where !Path.isHidden(name) {
      let path = Path.join(folder, name)
      if Disk.status(of: path, followingLinks: false)?.isFolder != true {
        let isScene = ["yaml", "yml", "json"].contains(Path.fileExtension(of: name))
        if isScene, Disk.status(of: path)?.isRegularFile == true { found.files.append(path) }
      } else if name == Baseline.homeName {
        found.homes.append(folder)
      } else if name != "node_modules", !name.hasSuffix(Baseline.suffix), !skipped.contains(Path.normalized(path)) {
        let inner = try search(path, skipping: skipped)
        found.files += inner.files
        found.homes += inner.homes
      }
    }
    return found
  }

  private mutating func readBaselines(in home: Home) throws {
    for name in try Baseline.names(in: home.folder) {
      do {
        guard let manifest = try home.baseline(name).manifest(), let scene = manifest.scene else { continue }
        let written = Path.join(home.folder, scene)
        let scenePath = Path.join(Path.normalized(Path.parent(of: written)), Path.name(of: written))
        stored.append(
          Stored(
            home: home, name: name, sceneName: manifest.isRow == true ? Path.parent(of: name) : name,
            scenePath: scenePath))
      } catch let error as RiffleError where error.kind == .input {
        unreadable.append((home, name, error))
      }
    }
  }

  /// A scene keeps the name that it was recorded under, so that one file of a recorded folder can be run alone.
  private mutating func keepRecordedNames() {
    let recorded = Dictionary(grouping: stored, by: \.scenePath).mapValues { $0.map(\.sceneName) }
    for index in scenes.indices {
      guard let names = recorded[scenes[index].fullPath], !names.contains(scenes[index].name) else { continue }
      scenes[index].name = names[0]
    }
  }

  /// Names a new scene after its folder too, when its baselines would replace those of another file of the same name.
  mutating func keepNamesakesApart() {
    let recorded = Set(stored.map(\.scenePath))
    for (index, scene) in scenes.enumerated() where !scene.isFound && !recorded.contains(scene.fullPath) {
      var (name, folder) = (scene.name, Path.parent(of: scene.fullPath))
      while folder != "/",
        stored.contains(where: { $0.home == scene.home && $0.sceneName == name && Disk.exists($0.scenePath) })
      {
        (name, folder) = (Path.join(Path.name(of: folder), name), Path.parent(of: folder))
      }
      scenes[index].name = name
    }
  }

  /// Why each baseline that no snapshot of this run uses is an orphan. Those of other scenes that still exist are not.
  ///
  /// `used` and `unread` hold baselines' folders: those of the snapshots, and those of scenes that could not be read.
  func orphans(used: Set<String>, unread: Set<String>) -> [(baseline: Stored, isSceneGone: Bool)] {
    let running = Dictionary(scenes.map { ($0.home.baseline($0.name).folder, $0) }) { first, _ in first }
    let paths = Set(scenes.map(\.fullPath))
    // When a copy of a folder is checked against the original's baselines, the copy stands for the original.
    let covered = Set(
      stored.filter { running[$0.home.baseline($0.sceneName).folder]?.isFound == true }.map {
        Path.parent(of: $0.scenePath)
      })
    return stored.compactMap { baseline in
      let scene = baseline.home.baseline(baseline.sceneName).folder
      guard !used.contains(baseline.home.baseline(baseline.name).folder), !unread.contains(scene) else { return nil }
      if running[scene] != nil || paths.contains(baseline.scenePath) { return (baseline, false) }
      let moved = Path.join(
        Path.join(base, Path.parent(of: baseline.home.shown(baseline.sceneName))), Path.name(of: baseline.scenePath))
      let isElsewhere = Disk.exists(baseline.scenePath) && !covered.contains(Path.parent(of: baseline.scenePath))
      return isElsewhere || Disk.exists(moved) ? nil : (baseline, true)
    }
  }
}
