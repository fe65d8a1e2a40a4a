import Riffle

extension Option {
  static let memory = Option(
    "memory", value: "SIZE", help: "Memory for renders and caches, such as 2GB (default: half of the machine's)")
}

extension Arguments {
  /// Sets the process's memory budget. Call it before any work starts.
  func applyMemoryBudget(threads: Int, livesOn: Bool) throws {
    let size = try value(.memory, expecting: "a size of 16MB or more, such as 512MB or 2GB") {
      OptionSyntax.byteCount.parse($0).flatMap { $0 >= 16_000_000 ? $0 : nil }
    }
    if let size { MemoryBudget.process.total = size }
    if livesOn || size != nil { SystemMemory.boundFreedMemory(budget: MemoryBudget.process.total, threads: threads) }
  }
}
