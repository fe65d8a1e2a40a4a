import RiffleCore
import TestSupport
import Testing

@testable import RiffleQueue

/// What both stores promise. A lease of no length has run out as soon as it is taken.
@Suite struct StoreContractTests {
  private let fault = RiffleError.system("the disk is full")

  @Test(arguments: Backend.allCases) func jobsRunByPriorityThenAge(backend: Backend) throws {
    let queue = try TestQueue(backend)
    let store = try queue.open()
    for (name, priority) in [("a", 0), ("b", 5), ("c", -1), ("d", 5), ("e", 0)] {
      try store.add(queue.job(name) { $0.options.priority = priority })
    }
    #expect(try (0..<6).map { _ in try store.claim()?.scene } == ["b", "d", "a", "e", "c", nil])
  }

  @Test(arguments: Backend.allCases) func aJobGoesFromQueuedToDone(backend: Backend) throws {
    let queue = try TestQueue(backend)
    let store = try queue.open()
    let scene = "'); DROP TABLE riffle_jobs; -- ☃ $1 ?1"
    let id = try store.add(queue.job(scene))
    #expect(try store.state(of: id) == .queued)
    let lease = try #require(try store.claim())
    #expect(try store.renew(lease, for: 600, progress: 0.25))
    let running = try #require(try store.details(id))
    #expect(running.job.state == .running && running.job.attempts == 1 && running.job.progress == 0.25)
    #expect(running.workers == ["test"] && running.job.scene == scene && running.job.ended == nil)

    let report = ChunkReport(outputs: [JobOutput(name: "a.png")], warnings: [Diagnostic(.warning, "tight\0")])
    #expect(try store.finish(lease, .done(report)) == .done)
    let done = try #require(try queue.open().details(id))
    #expect(done.outputs == report.outputs && done.warnings == report.warnings && done.workers.isEmpty)
    #expect(try #require(done.job.ended).milliseconds >= done.job.added.milliseconds)
    #expect(try !store.hasWork())
  }

  @Test(arguments: Backend.allCases) func oneKeyMakesOneJobEvenInARace(backend: Backend) throws {
    let queue = try TestQueue(backend)
    let receipts = try together(6) { _ in try queue.open().add([queue.job { $0.options.key = "k" }]) { _ in [] }[0] }
    #expect(Set(receipts.map(\.id)).count == 1)
    #expect(receipts.count(where: \.isNew) == 1)
    let pair = try queue.open().add([queue.job { $0.options.key = "x" }, queue.job { $0.options.key = "x" }]) { _ in []
    }
    #expect(pair[0].id == pair[1].id && pair.map(\.isNew) == [true, false])
  }

  @Test(arguments: Backend.allCases) func addingAgainAfterALostAnswerMakesNoSecondJob(backend: Backend) throws {
    let queue = try TestQueue(backend)
    let (store, job) = (try queue.open(), queue.job())
    #expect(try store.add(job) == store.add(job))
    #expect(try store.counts()[.queued] == 1)
  }

  @Test(arguments: Backend.allCases) func noChunkIsClaimedTwice(backend: Backend) throws {
    let queue = try TestQueue(backend)
    let ids = try (0..<4).map { _ in try queue.open().add(queue.job { ($0.size, $0.chunkSize) = (50, 3) }) }
    let claimed = try together(4) { _ in
      let store = try queue.open()
      var outputs: [[Int]] = []
      while let lease = try store.claim() {
        outputs += lease.outputs.map { [lease.job, $0] }
        try store.finish(lease, .done(ChunkReport()))
      }
      return outputs
    }
    #expect(claimed.joined().count == 200)
    #expect(Set(claimed.joined()) == Set(ids.flatMap { id in (0..<50).map { [id, $0] } }))
    #expect(try queue.open().counts()[.done] == 4)
  }

  @Test(arguments: Backend.allCases) func aLostLeaseIsFencedOff(backend: Backend) throws {
    let queue = try TestQueue(backend)
    let store = try queue.open()
    let id = try store.add(queue.job())
    let stale = try #require(try store.claim(for: 0))
    #expect(try store.sweep() == [stale])
    #expect(try !store.holds(stale))
    let fresh = try #require(try store.claim())
    #expect(fresh.token > stale.token && fresh.attempt == 2)
    #expect(try store.sweep().isEmpty)
    #expect(try !store.renew(stale, for: 600, progress: 0))
    #expect(try store.finish(stale, .done(ChunkReport())) == nil)
    #expect(try store.state(of: id) == .running)
    #expect(try store.holds(fresh))
  }

  @Test(arguments: Backend.allCases) func aHeartbeatKeepsALease(backend: Backend) throws {
    let queue = try TestQueue(backend)
    let store = try queue.open()
    try store.add(queue.job())
    let lease = try #require(try store.claim(for: 0))
    #expect(try store.renew(lease, for: 600, progress: 0))
    #expect(try store.sweep().isEmpty)
  }

  @Test(arguments: Backend.allCases) func aJobThatKillsItsWorkersFailsAfterThreeTries(backend: Backend) throws {
    let queue = try TestQueue(backend)
    let store = try queue.open()
    let (poison, other) = (try store.add(queue.job()), try store.add(queue.job()))
    for attempt in 1...3 {
      if attempt > 1 { #expect(try store.claim(worker: "busy", for: 600, isIdle: false) == nil) }
      #expect(try store.claim(for: 0)?.job == poison)
      try store.sweep()
    }
    let details = try #require(try store.details(poison))
    #expect(details.job.state == .failed && details.job.attempts == 3)
    #expect(details.errors.map(\.message) == ["the worker test crashed, froze or lost touch in attempt 3"])
    #expect(try store.claim(worker: "busy", for: 600, isIdle: false)?.job == other)
  }

  @Test(arguments: Backend.allCases) func aFaultWaitsOutItsBackOff(backend: Backend) throws {
    let queue = try TestQueue(backend)
    let store = try queue.open()
    let id = try store.add(queue.job())
    #expect(try store.finish(#require(try store.claim()), .faulted(fault, delay: 0.01)) == .queued)
    try eventually("the back-off ends") { try store.sweep().isEmpty && store.claim(for: 0) != nil }
    try store.cancel(id)
    #expect(try store.retry(id))
    try store.finish(#require(try store.claim()), .faulted(fault, delay: 600))
    try store.sweep()
    #expect(try store.claim() == nil)
    #expect(try store.hasWork())
    #expect(try store.details(id)?.errors == fault.diagnostics)
  }

  @Test(arguments: Backend.allCases) func handingBackCostsNoAttempt(backend: Backend) throws {
    let queue = try TestQueue(backend)
    let store = try queue.open()
    let id = try store.add(queue.job())
    for token in 1...5 {
      let lease = try #require(try store.claim())
      #expect(lease.attempt == 1 && lease.token == token)
      try store.finish(lease, .handedBack)
    }
    #expect(try store.job(id)?.attempts == 0)
  }

  @Test(arguments: Backend.allCases) func retryRunsOnlyTheChunksThatAreNotDone(backend: Backend) throws {
    let queue = try TestQueue(backend)
    let store = try queue.open()
    let id = try store.add(queue.job { ($0.size, $0.chunkSize) = (4, 2) })
    #expect(try store.finish(#require(try store.claim()), .failed(ChunkReport(errors: fault.diagnostics))) == .queued)
    #expect(try !store.retry(id))
    #expect(try store.finish(#require(try store.claim()), .done(ChunkReport())) == .failed)
    #expect(try store.retry(id))
    #expect(try store.job(id)?.progress == 0.5)
    let lease = try #require(try store.claim())
    #expect(lease.outputs == 0..<2 && lease.attempt == 1 && lease.token == 2)
    #expect(try store.finish(lease, .done(ChunkReport())) == .done)
    #expect(try store.details(id)?.errors == [])
    #expect(try !store.retry(id))
  }

  @Test(arguments: Backend.allCases) func cancellingEndsLeasesAndEmptiesTheLine(backend: Backend) throws {
    let queue = try TestQueue(backend)
    let store = try queue.open()
    let id = try store.add(queue.job { $0.size = 3 })
    let lease = try #require(try store.claim())
    try store.cancel(id)
    #expect(try store.claim() == nil)
    #expect(try store.finish(lease, .done(ChunkReport())) == nil)
    #expect(try store.state(of: id) == .cancelled)
    #expect(failure { try store.cancel(99) }?.kind == .input)
  }

  @Test(arguments: Backend.allCases) func listsComeInPagesNewestFirst(backend: Backend) throws {
    let queue = try TestQueue(backend)
    let store = try queue.open()
    let ids = try (0..<5).map { _ in try store.add(queue.job()) }
    try store.cancel(ids[1])
    #expect(try store.list(limit: 2).map(\.id) == [ids[4], ids[3]])
    #expect(try store.list(state: .queued, before: ids[3], limit: 9).map(\.id) == [ids[2], ids[0]])
    #expect(try store.counts() == [.queued: 4, .cancelled: 1, .running: 0, .done: 0, .failed: 0])
  }

  @Test(arguments: Backend.allCases) func assetsAreStoredOnceAndPrunedWithTheirLastJob(backend: Backend) throws {
    let queue = try TestQueue(backend)
    let store = try queue.open()
    let contents: [String: [UInt8]] = ["shared": Array(0...255), "own": [0, 0, 7], "empty": []]
    var uploads: [String] = []
    let ids = try [["shared", "own"], ["shared", "empty"] as Set].map { assets in
      try store.add([queue.job { $0.assets = assets }]) { hash in
        uploads.append(hash)
        return contents[hash] ?? []
      }[0].id
    }
    #expect(uploads.sorted() == ["empty", "own", "shared"])
    for (hash, bytes) in contents { #expect(try store.asset(hash) == bytes) }

    try store.cancel(ids[0])
    #expect(try store.prune(olderThan: 3600, states: JobState.allCases) == Pruning())
    #expect(try store.prune(olderThan: 0, states: [.done]) == Pruning())
    #expect(try store.prune(olderThan: 0, states: JobState.allCases) == Pruning(jobs: 1, assets: 1, bytes: 3))
    #expect(try store.list(limit: 9).map(\.id) == [ids[1]])
    #expect(try store.asset("shared").count == 256)

    try store.cancel(ids[1])
    #expect(try store.prune(olderThan: 0, states: [.cancelled]).assets == 2)
    #expect(try store.add(queue.job()) > ids[1])
  }

  @Test(arguments: Backend.allCases) func aPruneInTheMiddleOfAnAddLosesNoAsset(backend: Backend) throws {
    let queue = try TestQueue(backend)
    let store = try queue.open()
    var uploads = 0
    _ = try store.add([queue.job { $0.assets = ["a", "b"] }]) { _ throws in
      uploads += 1
      if uploads == 2 { #expect(try store.prune(olderThan: 0, states: []).assets == 1) }
      return [1]
    }
    #expect(try store.asset("a") == [1] && store.asset("b") == [1])
  }

  @Test(arguments: Backend.allCases) func schemasMigrateForwardAndNewerOnesAreRefused(backend: Backend) throws {
    let queue = try TestQueue(backend)
    let id = try queue.open().add(queue.job())
    let next = Schema(migrations: Schema.current.migrations + [["ALTER TABLE riffle_jobs ADD COLUMN extra BIGINT"]])
    var broken = next
    broken.migrations.append(["NOT SQL"])
    #expect(failure { try JobStore(at: queue.location, schema: broken) }?.kind == .system)
    #expect(try queue.open().state(of: id) == .queued)

    for store in try together(3, { _ in try JobStore(at: queue.location, schema: next) }) {
      #expect(try store.pool.read { try $0.finds("SELECT extra FROM riffle_jobs WHERE id = \(id)") })
    }
    let error = try #require(failure { try queue.open() })
    #expect(error.description.contains("newer Riffle: its schema is version 2"))
  }

  @Test(arguments: Backend.allCases) func newWorkWakesAListener(backend: Backend) throws {
    let queue = try TestQueue(backend)
    let store = try queue.open()
    let listener = try store.pool.database.connect()
    #expect(try listener.waitForWork(timeout: 0))
    try store.add(queue.job())
    try eventually("the listener wakes") { try listener.waitForWork(timeout: 1) }
  }
}
