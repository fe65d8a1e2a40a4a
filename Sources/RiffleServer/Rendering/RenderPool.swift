import Glibc
import RiffleCore
import RiffleSystem

/// A few threads that do the heavy work in the order of its arrival, with a bounded line in front of them.
final class RenderPool: Sendable {
  /// What work is given when its turn comes.
  struct Turn: Sendable {
    var cancellation: Cancellation
    /// How many threads it may use, which is more than one when the others are idle.
    var threads: Int
  }

  private struct Task {
    var id: Int
    /// Does the work, and returns the step that hands its outcome over.
    var run: @Sendable (Turn) -> () -> Void
  }

  private struct State {
    var waiting: [Task] = []
    var running: [Int: Cancellation] = [:]
    var lastID = 0
    var isStopped = false
  }

  /// The seconds that work gets to notice its time limit before its client is answered without it.
  private static let cancellationGrace = 2.0
  /// A refusal is held back for this many seconds, so that clients who ask again at once cannot take the processor.
  private static let refusalDelay = 0.25

  /// The seconds between looks at whether anyone still wants the work.
  static let abandonmentPoll = 0.2

  private let threads: Int
  private let capacity: Int
  private let timeLimit: Double
  private let state = Monitor(State())

  /// `capacity` is how many may wait. `timeLimit` is the seconds that one may wait, and also that it may run.
  init(threads: Int, capacity: Int, timeLimit: Double) throws {
    self.threads = threads
    self.capacity = capacity
    self.timeLimit = timeLimit
    for _ in 0..<threads {
      try WorkerThread { [self] in
        // On Linux this is for the one thread. Accepting, refusing and health checks then never wait for a core.
        nice(5)
        while runNext() {}
      }
    }
  }

  var load: (running: Int, waiting: Int) { state.update { ($0.running.count, $0.waiting.count) } }

  /// Waits for a thread, and then for `work` to end on it. Work that `isAbandoned` is withdrawn or cancelled.
  func run<Value: Sendable>(isAbandoned: () -> Bool = { false }, _ work: @escaping @Sendable (Turn) throws -> Value)
    throws -> Value
  {
    let progress = Monitor<(start: Double?, outcome: Result<Value, any Error>?)>((nil, nil))
    let id = try enqueue { turn in
      progress.update { $0.start = MonotonicClock.now }
      let outcome = Result {
        try turn.cancellation.check()
        return try work(turn)
      }
      return { progress.update { $0.outcome = outcome } }
    }
    func wait(until deadline: Double) throws {
      while case let left = deadline - MonotonicClock.now, left > 0,
        progress.wait(
          timeout: min(left, Self.abandonmentPoll), until: { $0.outcome != nil }, then: { $0.outcome == nil })
      {
        guard isAbandoned() else { continue }
        if !withdraw(id) { state.update { $0.running[id]?.cancel() } }
        throw Problem.abandoned
      }
    }
    try wait(until: MonotonicClock.now + timeLimit)
    let start = progress.value.start
    if start == nil, withdraw(id) {
      throw Problem.busy("no thread was free for \(timeLimit.plain) s", status: .serviceUnavailable)
    }
    try wait(until: (start ?? MonotonicClock.now) + timeLimit + Self.cancellationGrace)
    switch progress.value.outcome {
    case .success(let value): return value
    case .failure(let error) where (error as? RiffleError)?.kind != .interrupted: throw error
    case .failure(let error) where error as? RiffleError == MemoryBudget.noRoom && !state.value.isStopped:
      throw Problem.busy("no memory was free for \(timeLimit.plain) s")
    default: throw state.value.isStopped ? Self.stopping : overrun
    }
  }

  /// Cancels all that is running or waiting, and ends the threads.
  func stop() {
    state.update { state in
      state.isStopped = true
      for cancellation in state.running.values { cancellation.cancel() }
    }
  }

  private static let stopping = Problem.busy("the server is stopping", status: .serviceUnavailable)

  private var overrun: Problem {
    Problem(
      .serviceUnavailable, "the render ran past its time limit of \(timeLimit.plain) s",
      remedy: "submit it to /v1/jobs, or start the server with a higher --render-timeout",
      headers: ["Retry-After": "30"])
  }

  private func enqueue(_ run: @escaping @Sendable (Turn) -> () -> Void) throws -> Int {
    let id: Int? = try state.update { state in
      guard !state.isStopped else { throw Self.stopping }
      guard state.running.count + state.waiting.count < threads + capacity else { return nil }
      state.lastID += 1
      state.waiting.append(Task(id: state.lastID, run: run))
      return state.lastID
    }
    if let id { return id }
    MonotonicClock.sleep(Self.refusalDelay)
    throw Problem.busy("the server has as many renders waiting as it allows")
  }

  private func withdraw(_ id: Int) -> Bool {
    state.update { state in state.waiting.firstIndex { $0.id == id }.map { state.waiting.remove(at: $0) } != nil }
  }

  private func runNext() -> Bool {
    let next: (task: Task, turn: Turn)? = state.wait {
      $0.isStopped || !$0.waiting.isEmpty
    } then: { state in
      guard !state.waiting.isEmpty else { return nil }
      let (task, cancellation) = (state.waiting.removeFirst(), Cancellation(timeLimit: timeLimit))
      if state.isStopped { cancellation.cancel() }
      state.running[task.id] = cancellation
      return (
        task, Turn(cancellation: cancellation, threads: max(1, threads / (state.running.count + state.waiting.count)))
      )
    }
    guard let next else { return false }
    let deliver = next.task.run(next.turn)
    // The place is freed first, so that the client's next request finds it free.
    state.update { $0.running[next.task.id] = nil }
    deliver()
    return true
  }
}
