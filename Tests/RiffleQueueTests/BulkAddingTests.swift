import RiffleCore
import Testing

@testable import RiffleQueue

@Suite struct BulkAddingTests {
  @Test(arguments: Backend.allCases) func manyJobsGoInAsAFewDo(backend: Backend) throws {
    let queue = try TestQueue(backend)
    let store = try queue.open()
    let known = try store.add(queue.job("known") { ($0.options.key, $0.options.priority) = ("old", -1) })
    let jobs = (0..<150).map { number in
      queue.job("\(number)") {
        $0.options.key = [1: "old", 2: "new", 3: "new"][number]
        ($0.size, $0.chunkSize, $0.assets) = (5, 3, ["all", "own\(number % 2)"])
      }
    }
    let receipts = try store.add(jobs) { Array($0.utf8) }
    #expect(receipts.indices.filter { !receipts[$0].isNew } == [1, 3])
    #expect(receipts[1].id == known && receipts[3].id == receipts[2].id)
    #expect(try store.job(receipts[149].id)?.scene == "149")
    // As after an answer that was lost.
    #expect(try store.add(jobs) { Array($0.utf8) } == receipts && store.counts()[.queued] == 149)
    let first = try (0..<3).compactMap { _ in try store.claim() }
    #expect(first.map(\.scene) == ["0", "0", "2"] && first.map(\.outputs) == [0..<3, 3..<5, 0..<3])
    #expect(try store.prune(olderThan: 0, states: []).assets == 0 && store.asset("own1") == Array("own1".utf8))
  }

  @Test func leasesGainTheTimeForWhichSQLiteWasLocked() throws {
    let queue = try TestQueue(.sqlite)
    let store = try queue.open()
    try store.add(queue.job())
    _ = try store.claim()
    func due() throws -> Int { try store.pool.read { try $0.integer("SELECT max(due_at) FROM riffle_chunks") } ?? 0 }
    let before = try due()
    _ = try store.add((0..<2000).map { _ in queue.job() }) { _ in [] }
    #expect(try due() > before)
  }
}
