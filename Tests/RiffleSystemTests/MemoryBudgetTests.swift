import RiffleCore
import RiffleSystem
import TestSupport
import Testing

struct MemoryBudgetTests {
  private static let megabyte = 1 << 20
  private let budget = MemoryBudget(total: 160 * megabyte)

  private func reserve(_ megabytes: Int, timeLimit: Double = 60) throws -> MemoryBudget.Reservation {
    try budget.reserve(megabytes * Self.megabyte, for: .renders, cancellation: Cancellation(timeLimit: timeLimit))
  }

  @Test func workThatIsAloneRunsWhateverItsSizeAndOthersWait() throws {
    var huge: MemoryBudget.Reservation? = try reserve(1000)
    #expect(throws: MemoryBudget.noRoom) { try reserve(1, timeLimit: 0.3) }
    #expect(huge.take() != nil)
    #expect(budget.reserved(for: .renders) == 0 && budget.waitingCount == 0)
  }

  @Test func smallWorkPassesTheLineAndLargeWorkDoesNot() throws {
    var running: MemoryBudget.Reservation? = try reserve(100)
    let next = try WorkerThread { _ = try? reserve(100) }
    while budget.waitingCount == 0 { MonotonicClock.sleep(0.001) }
    _ = try reserve(5)
    #expect(throws: MemoryBudget.noRoom) { try reserve(50, timeLimit: 0.3) }
    #expect(running.take() != nil)
    next.join()
  }

  @Test func cachesGiveWayTheLargestFirst() throws {
    let caches = try [20, 60].map { megabytes in
      let cache = SharedCache<Int, Int>(budget: .max)
      _ = try cache.value(for: 0, cost: { _ in megabytes * Self.megabyte }, make: { 0 })
      budget.add(cache)
      return cache
    }
    _ = try reserve(80)
    #expect(budget.cachedBytes == 80 * Self.megabyte)
    _ = try reserve(81)
    #expect(caches.map(\.byteCount) == [20 * Self.megabyte, 0])
  }

  @Test func aBodyThatGrowsIsNotCountedTwice() throws {
    func grow(to bytes: Int, from earlier: MemoryBudget.Reservation?) -> MemoryBudget.Reservation? {
      budget.reserveNow(bytes, for: .bodies, share: 100, replacing: earlier)
    }
    let other = grow(to: 10, from: nil)
    var body = grow(to: 80, from: nil)
    body = grow(to: 90, from: body)
    #expect(budget.reserved(for: .bodies) == 100 && grow(to: 91, from: body) == nil)
    withExtendedLifetime((other, body)) {}
  }

  @Test func theLowestLimitOfACgroupAndItsParentsCounts() throws {
    let second = try Scratch([
      "proc/self/cgroup": "0::/a/b/c\n", "sys/fs/cgroup/a/memory.max": "3000\n",
      "sys/fs/cgroup/a/b/memory.max": "5000\n", "sys/fs/cgroup/a/b/c/memory.max": "max\n",
    ])
    let first = try Scratch([
      "proc/self/cgroup": "3:cpu:/\n2:memory:/docker/1\n", "sys/fs/cgroup/memory/memory.limit_in_bytes": "7000\n",
    ])
    #expect([second, first, try Scratch()].map { SystemMemory.cgroupLimit(under: $0.folder) } == [3000, 7000, nil])
  }
}
