internal import CPlatform
import Glibc
import RiffleCore

/// What the machine, or the container, lets this process have.
package enum SystemMemory {
  /// Half of the machine's memory or, if that is less, three quarters of the cgroup's limit.
  package static var defaultBudget: Int {
    let machine = sysconf(Int32(_SC_PHYS_PAGES)) * sysconf(Int32(_SC_PAGESIZE))
    return min(machine > 0 ? machine / 2 : 1 << 30, (cgroupLimit() ?? .max) / 4 * 3)
  }

  /// The lowest limit of the process's cgroup and those above it, in either version of the hierarchy.
  package static func cgroupLimit(under root: String = "") -> Int? {
    func text(_ path: String) -> String { String(decoding: (try? Disk.read(root + path)) ?? [], as: UTF8.self) }
    let limits = text("/proc/self/cgroup").split(separator: "\n").flatMap { line -> [Int] in
      let fields = line.split(separator: ":", maxSplits: 2, omittingEmptySubsequences: false)
      guard fields.count == 3, fields[1].isEmpty || fields[1].split(separator: ",").contains("memory") else {
        return []
      }
      let (top, file) = fields[1].isEmpty ? ([], "memory.max") : (["memory"], "memory.limit_in_bytes")
      let parts = Path.components(of: String(fields[2]))
      return (0...parts.count).compactMap { depth in
        Int(text("/sys/fs/cgroup/" + (top + parts[..<depth] + [file]).joined(separator: "/")).trimmed)
      }
    }
    return limits.min()
  }

  /// Keeps what `malloc` holds unused to an eighth of `budget`. Call it before any thread is started.
  package static func boundFreedMemory(budget: Int, threads: Int) {
    // Each arena keeps its own free memory, and by default there are eight for each of the machine's cores.
    let arenas = min(threads, WorkerThread.coreCount) + 1
    riffle_bound_freed_memory(Int32(arenas), Int32((budget / 8 / arenas).clamped(to: 4 << 20...64 << 20)))
  }
}
