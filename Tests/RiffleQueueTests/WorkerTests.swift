import RiffleCore
import RiffleSystem
import TestSupport
import Testing

@testable import RiffleQueue

/// Workers whose drawing is a closure, so that it can stall, hang or fail at a chosen moment.
@Suite struct WorkerTests {
  private static func options(_ change: (inout WorkerOptions) -> Void = { _ in }) -> WorkerOptions {
    var options = WorkerOptions()
    (options.slots, options.lease, options.backOff, options.drains) = (2, 600, 0.01, true)
    // Work must be found through announcements alone.
    options.idlePoll = 3600
    change(&options)
    return options
  }

  private static let writeScene: Worker.Perform = { attempt, staging in
    try staging.write(Array(attempt.lease.scene.utf8), named: attempt.lease.scene)
    return ChunkReport()
  }

  private static let runUntilStopped: Worker.Perform = { attempt, staging in
    try staging.write([1], named: "partial")
    attempt.progress = 0.5
    while true {
      try attempt.cancellation.check()
      MonotonicClock.sleep(0.005)
    }
  }

  private func drain(_ store: JobStore, _ options: WorkerOptions = options(), _ perform: @escaping Worker.Perform)
    throws
  {
    try #require(try Worker(store: store, options: options, perform: perform).wait(timeout: 60))
  }

  @Test(arguments: Backend.allCases) func faultsAreRetriedAndBadInputIsNot(backend: Backend) throws {
    let queue = try TestQueue(backend)
    let store = try queue.open()
    let ids = try ["good", "bad", "flaky", "broken"].map { try store.add(queue.job($0)) }
    try drain(store) { attempt, staging in
      let report = try Self.writeScene(attempt, staging)
      switch (attempt.lease.scene, attempt.lease.attempt) {
      case ("bad", _): throw RiffleError.input("no")
      case ("flaky", 1), ("broken", _): throw RiffleError.system("not now")
      default: return report
      }
    }
    let jobs = try ids.compactMap(store.job)
    #expect(jobs.map(\.state) == [.done, .failed, .done, .failed])
    #expect(jobs.map(\.attempts) == [1, 1, 2, 3])
    #expect(try queue.scratch.entries("out") == ["flaky", "good"])
  }

  @Test func backOffGrowsToACeiling() {
    #expect([1, 2, 3, 99].map(WorkerOptions().delay) == [1, 4, 16, 300])
  }

  @Test func aJobPastItsTimeLimitFailsEvenIfItHangs() throws {
    let queue = try TestQueue(.sqlite)
    let store = try queue.open()
    let ids = try ["hangs", "slow"].map { try store.add(queue.job($0) { $0.options.timeLimit = 0.05 }) }
    let other = try store.add(queue.job("other"))
    let isOver = Monitor(false)
    defer { isOver.update { $0 = true } }
    try drain(store, Self.options { ($0.slots, $0.cancellationGrace) = (1, 0.1) }) { attempt, staging in
      if attempt.lease.scene == "hangs" { isOver.wait(until: { $0 }, then: { _ in }) }
      if attempt.lease.scene == "other" { return ChunkReport() }
      while true { try attempt.cancellation.check() }
    }
    for details in try ids.compactMap(store.details) {
      #expect(details.job.state == .failed && details.job.attempts == 3)
      #expect(details.errors.first?.message.hasSuffix("past its time limit of 0.05 s") == true)
    }
    #expect(try store.state(of: other) == .done)
  }

  @Test(arguments: Backend.allCases) func aRunningJobShowsProgressAndCanBeCancelled(backend: Backend) throws {
    let queue = try TestQueue(backend)
    let store = try queue.open()
    let id = try store.add(queue.job())
    let worker = try Worker(store: store, options: Self.options(), perform: Self.runUntilStopped)
    try eventually("progress shows") { try store.job(id)?.progress == 0.5 }
    try store.cancel(id)
    #expect(worker.wait(timeout: 60))
    #expect(try store.state(of: id) == .cancelled)
    #expect(try queue.scratch.entries("out") == [])
  }

  @Test func stoppingFinishesShortWorkAndHandsBackTheRest() throws {
    let queue = try TestQueue(.sqlite)
    let store = try queue.open()
    let ids = try ["short", "long", "waiting"].map { try store.add(queue.job($0)) }
    let isStopping = Monitor(false)
    let worker = try Worker(store: store, options: Self.options()) { attempt, staging in
      isStopping.wait(until: { $0 }, then: { _ in })
      return try (attempt.lease.scene == "short" ? Self.writeScene : Self.runUntilStopped)(attempt, staging)
    }
    try eventually("two jobs run") { try store.counts()[.running] == 2 }
    worker.stop(grace: 600)
    isStopping.update { $0 = true }
    try eventually("the short job is done") { try store.state(of: ids[0]) == .done }
    worker.stop(grace: 0)
    #expect(worker.wait(timeout: 60))
    let rest = try ids.dropFirst().compactMap(store.job)
    #expect(rest.map(\.state) == [.queued, .queued] && rest.map(\.attempts) == [0, 0])
  }

  @Test func aJobThatLostAWorkerRunsAlone() throws {
    let queue = try TestQueue(.sqlite)
    let store = try queue.open()
    for name in ["suspect 1", "suspect 2"] {
      try store.add(queue.job(name))
      _ = try store.claim(for: 0)
    }
    try store.sweep()
    for priority in [1, 1, 0, 0] { try store.add(queue.job { $0.options.priority = priority }) }
    let (running, crowds) = (Monitor(Set<Lease>()), Monitor<[Set<Lease>]>([]))
    try drain(store, Self.options { $0.slots = 3 }) { attempt, _ in
      running.update { running in
        running.insert(attempt.lease)
        crowds.update { [running] in $0.append(running) }
      }
      MonotonicClock.sleep(0.05)
      running.update { $0.remove(attempt.lease) }
      return ChunkReport()
    }
    #expect(crowds.value.filter { $0.contains(where: \.isSuspect) }.map(\.count) == [1, 1])
    #expect(try store.counts()[.done] == 6)
  }

  @Test func aWorkerFollowsAQueueThatIsDeletedAndMadeAgain() throws {
    let queue = try TestQueue(.sqlite)
    let worker = try Worker(store: queue.open(), options: Self.options { $0.drains = false }, perform: Self.writeScene)
    defer { worker.stop(grace: 0) }
    for name in ["before", "after"] {
      let store = try queue.open()
      let id = try store.add(queue.job(name))
      try eventually("the job is done") { try store.state(of: id) == .done }
      #expect(try queue.scratch.entries("out") == [name])
      try Disk.move(queue.scratch.folder, to: queue.scratch.folder + name)
      try Disk.remove(queue.scratch.folder + name)
    }
  }

  @Test func aWorkerOutlastsARestartOfPostgres() throws {
    let (cluster, scratch) = (try Cluster(), try Scratch())
    let store = try JobStore(at: cluster.url)
    func add(_ name: String) throws -> Int { try store.add(NewJob(scene: name, place: scratch.folder, payload: "")) }
    let (isDown, events) = (Monitor(false), Monitor<[String]>([]))
    let worker = try Worker(store: store, options: Self.options { $0.drains = false }) { event in
      if case .lostQueue = event { events.update { $0.append("lost") } }
      if case .regainedQueue = event { events.update { $0.append("regained") } }
    } perform: { attempt, staging in
      isDown.wait(until: { $0 }, then: { _ in })
      return try Self.writeScene(attempt, staging)
    }
    defer { worker.stop(grace: 0) }
    let inHand = try add("in hand")
    try eventually("it runs") { try store.state(of: inHand) == .running }
    try cluster.run("stop", "--mode=immediate")
    isDown.update { $0 = true }
    try eventually("the worker notices") { events.value == ["lost"] }
    #expect(failure { try store.counts() }?.kind == .system)
    try cluster.run("start")
    try eventually("the worker is back") { events.value.last == "regained" }
    try eventually("the work in hand is done") { try store.state(of: inHand) == .done }
    #expect(try store.job(inHand)?.attempts == 1)
    for name in ["later", "later still"] {
      MonotonicClock.sleep(0.3)
      let id = try add(name)
      try eventually("an announcement wakes it") { try store.state(of: id) == .done }
    }
  }
}
