import Glibc
import RiffleCore

// Hidden names for unfinished work. Each says which process made it, so that what a killed one leaves can be removed.
extension Disk {
  private static let (prefix, suffix) = (".riffle-", ".tmp")
  /// Work whose owner cannot be asked after is abandoned once it has not changed for this many seconds.
  private static let longestPause = 86_400
  private static let sweptFolders = Monitor(LRUCache<ExactString, Bool>(budget: 1000))

  /// The same for all processes that know one another by the same ids: one boot of one machine, and one container.
  private static let processGroup: String = {
    var namespace = stat()
    guard let boot = try? read("/proc/sys/kernel/random/boot_id"), stat("/proc/self/ns/pid", &namespace) == 0 else {
      return randomWord
    }
    return String(Digest.sha256(boot + Array("\(namespace.st_ino)".utf8)).prefix(12))
  }()

  private static var randomWord: String { String(UInt64.random(in: 0...UInt64.max), radix: 36) }

  /// A hidden name in `folder` that nothing else uses, for work that is then renamed into place.
  package static func temporaryPath(in folder: String) -> String {
    Path.join(folder, "\(prefix)\(processGroup).\(getpid()).\(randomWord)\(suffix)")
  }

  /// The same, for work that takes long. The first use of a folder removes what dead processes have left in it.
  package static func stagingPath(in folder: String) -> String {
    let isSwept = sweptFolders.update { swept in
      defer { swept.insert(true, for: ExactString(folder)) }
      return swept.value(for: ExactString(folder)) != nil
    }
    if !isSwept { removeAbandonedWork(in: folder) }
    return temporaryPath(in: folder)
  }

  /// Tidying must never fail the work that prompted it, so errors are passed over.
  package static func removeAbandonedWork(in folder: String) {
    let names = try? entries(of: folder) { $0.hasPrefix(prefix) && $0.hasSuffix(suffix) }
    for name in names ?? [] where isAbandoned(name, in: folder) { try? remove(Path.join(folder, name)) }
  }

  private static func isAbandoned(_ name: String, in folder: String) -> Bool {
    let owner = name.dropFirst(prefix.count).split(separator: ".")
    if owner.count == 4, owner[0] == processGroup, let id = pid_t(owner[1]), id > 0 {
      // Signal 0 only asks whether the process is there.
      return kill(id, 0) != 0 && errno == ESRCH
    }
    var info = stat()
    return lstat(Path.join(folder, name), &info) == 0 && time(nil) - info.st_mtim.tv_sec > longestPause
  }
}
