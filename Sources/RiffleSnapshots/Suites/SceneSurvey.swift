import RiffleCore
import RiffleSystem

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
    /// The file that owns it.
    var scenePath: String

    var folder: String { home.baseline(name).folder }
  }

  private(set) var scenes: [SceneFile] = []
  private(set) var stored: [Stored] = []
  /// Baselines that cannot be read, so that nothing tells whose they are.
  private(set) var unreadable: [(home: Home, name: String, error: any Error)] = []
  /// The deepest folder that holds all the paths. Names are relative to it.
  let base: String
  let hasFolder: Bool

  /// With no `baselines`, each scene's are in `__Snapshots__` beside it.
  ///
  /// In a run that `isReadOnly`, a scene with no baselines of its own may borrow those of the file that it is a copy of.
  init(_ paths: [String], baselines: String?, skipping skipped: [String], isReadOnly: Bool) throws {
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
    guard baselines != nil else { return }
    followMovedScenes()
    nameScenes(borrowing: isReadOnly)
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

  /// Finds the owners again after their folders and the baselines have moved apart, by the ends of their paths.
  private mutating func followMovedScenes() {
    var names = Dictionary(grouping: stored, by: \.scenePath).mapValues { Set($0.map(\.sceneName)) }
    var roots = [base]
    while let last = roots.last, last != "/" { roots.append(Path.parent(of: last)) }
    var lost = names.keys.filter { !Disk.exists(Path.parent(of: $0)) }.sorted()
    var found: [String: String] = [:]
    // Longer ends go first. A file's name alone is no evidence, since many scenes are called `scene.yaml`.
    for length in stride(from: lost.map { Path.components(of: $0).count }.max() ?? 0, through: 2, by: -1) {
      for old in lost {
        let end = Path.components(of: old).suffix(length).joined(separator: "/")
        // A file that owns baselines can be the same scene only if they have its name, as when one row was approved.
        let places = roots.map { Path.join($0, end) }.filter { names[$0]?.isDisjoint(with: names[old] ?? []) != true }
        guard let new = places.first(where: Disk.exists) else { continue }
        found[old] = new
        names[new] = names[new] ?? names[old]
      }
      lost.removeAll { found[$0] != nil }
    }
    for index in stored.indices { stored[index].scenePath = found[stored[index].scenePath] ?? stored[index].scenePath }
  }

  /// Gives each scene its name in a home that scenes of many folders share.
  private mutating func nameScenes(borrowing: Bool) {
    let recorded = Dictionary(grouping: stored, by: \.scenePath).mapValues { $0.map(\.sceneName) }
    var (taken, newcomers) = (Set<String>(), Set<Int>())
    // A scene keeps the name that it was recorded under, so that one file of a recorded folder can be run alone.
    for (index, scene) in scenes.enumerated() {
      if let names = recorded[scene.fullPath] {
        if !names.contains(scene.name) { scenes[index].name = names[0] }
        taken.insert(scenes[index].name)
      } else {
        newcomers.insert(index)
      }
    }
    if borrowing {
      for (index, name) in likelyOriginals(of: newcomers) where newcomers.contains(index) && !taken.contains(name) {
        scenes[index].name = name
        newcomers.remove(index)
        taken.insert(name)
      }
    } else {
      taken.formUnion(stored.filter { Disk.exists($0.scenePath) }.map(\.sceneName))
    }
    // A scene whose name is another's gets as many of its folders in front as it takes to tell them apart.
    var avoided = taken.union(scenes.map(\.name)).union(stored.map(\.sceneName))
    for index in newcomers.sorted() where taken.contains(scenes[index].name) {
      var name = scenes[index].name
      let folders = Path.components(of: scenes[index].fullPath).dropLast(Path.components(of: name).count)
      for folder in folders.reversed() where avoided.contains(name) {
        // A search for baselines leaves out hidden folders.
        name = Path.join(String(folder.drop { $0 == "." }), name)
      }
      scenes[index].name = name
      avoided.insert(name)
    }
  }

  /// The recorded names that each of some scenes could be a copy of, those whose paths end most alike first.
  private func likelyOriginals(of indices: Set<Int>) -> [(scene: Int, name: String)] {
    let namesakes = Dictionary(grouping: stored) { Path.name(of: $0.scenePath) }
    var matches: [(likeness: Int, scene: Int, name: String)] = []
    for index in indices {
      let parts = Path.components(of: scenes[index].fullPath).reversed()
      for baseline in namesakes[Path.name(of: scenes[index].fullPath)] ?? [] {
        let shared = zip(parts, Path.components(of: baseline.scenePath).reversed()).prefix { $0 == $1 }.count
        let hasItsName = baseline.sceneName == scenes[index].name
        if hasItsName || shared > 1 { matches.append((2 * shared + (hasItsName ? 1 : 0), index, baseline.sceneName)) }
      }
    }
    matches.sort { ($1.likeness, $0.scene, $0.name) < ($0.likeness, $1.scene, $1.name) }
    return matches.map { ($0.scene, $0.name) }
  }

  /// The scene file that owns each baseline's folder, where that file still exists.
  var livingOwners: [String: String] {
    Dictionary(stored.filter { Disk.exists($0.scenePath) }.map { ($0.folder, $0.scenePath) }) { first, _ in first }
  }

  /// Why each baseline that no snapshot of this run uses is an orphan. Those of other scenes that still exist are not.
  ///
  /// `used` and `unread` hold baselines' folders: those of the snapshots, and those of scenes that could not be read.
  func orphans(used: Set<String>, unread: Set<String>) -> [(baseline: Stored, isSceneGone: Bool)] {
    let running = Set(scenes.map { $0.home.baseline($0.name).folder })
    let paths = Set(scenes.map(\.fullPath))
    return stored.compactMap { baseline in
      let scene = baseline.home.baseline(baseline.sceneName).folder
      guard !used.contains(baseline.folder), !unread.contains(scene) else { return nil }
      if paths.contains(baseline.scenePath) { return (baseline, false) }
      if Disk.exists(baseline.scenePath) { return nil }
      if running.contains(scene) { return (baseline, false) }
      // Its folder may have been renamed, and only some of the files in it given.
      let moved = Path.join(
        Path.join(base, Path.parent(of: baseline.home.shown(baseline.sceneName))), Path.name(of: baseline.scenePath))
      return Disk.exists(moved) && !paths.contains(Path.normalized(moved)) ? nil : (baseline, true)
    }
  }
}
