import Glibc
import RiffleCore
import RiffleSystem
import TestSupport

@testable import RiffleQueue

enum Backend: CaseIterable {
  case sqlite, postgres
}

/// A throwaway PostgreSQL cluster. It is removed when this object goes, or the test process does, however that ends.
final class Cluster: Sendable {
  let url: String
  private let control: String
  private let scratch: Scratch
  private let script: Subprocess
  private let lifeline: Int32

  static let shared = Result { try Cluster() }

  init() throws {
    scratch = try Scratch()
    // The script's command reads a pipe that only this process has open for writing.
    let pipe = scratch.path("lifeline")
    mkfifo(pipe, 0o600)
    lifeline = open(pipe, O_RDWR | O_CLOEXEC)
    let command = #"exec <"$0"; rm -r "$(dirname "$0")"; echo "$RIFFLE_TEST_POSTGRES $RIFFLE_TEST_PG_CTL"; cat"#
    let script = try Subprocess(["\(Locations.project)/Tests/Services/with-postgres.sh", "bash", "-c", command, pipe])
    self.script = script
    try eventually("PostgreSQL starts", timeLimit: 120, detail: script.errors) { script.output.hasSuffix("\n") }
    let words = script.output.trimmed.split(separator: " ", maxSplits: 1).map(String.init)
    (url, control) = (words[0], words[1])
  }

  deinit {
    close(lifeline)
    _ = try? script.wait()
  }

  func run(_ arguments: String...) throws {
    let outcome = try Subprocess.run([control] + arguments)
    guard outcome.status == 0 else { throw RiffleError.system(outcome.errors) }
  }
}

/// An empty queue, and a folder for its results.
struct TestQueue {
  let scratch: Scratch
  let location: String

  init(_ backend: Backend) throws {
    scratch = try Scratch()
    guard backend == .postgres else {
      location = scratch.path("queue.sqlite")
      return
    }
    let (url, number) = (try Cluster.shared.get().url, UInt32.random(in: 0...UInt32.max))
    try PostgresDatabase(url: url).connect().run(SQL(stringLiteral: "CREATE SCHEMA test\(number)"))
    location = "\(url)?options=-csearch_path%3Dtest\(number)"
  }

  func open() throws -> JobStore { try JobStore(at: location) }

  func job(_ scene: String = "card.yaml", _ change: (inout NewJob) -> Void = { _ in }) -> NewJob {
    var job = NewJob(scene: scene, place: scratch.path("out"), payload: "{}")
    change(&job)
    return job
  }
}

extension JobStore {
  /// Adds a job whose assets' bytes are their hashes' own.
  @discardableResult
  func add(_ job: NewJob) throws -> Int { try add([job]) { Array($0.utf8) }[0].id }

  func claim(for duration: Double = 600) throws -> Lease? { try claim(worker: "test", for: duration) }
  func state(of id: Int) throws -> JobState? { try job(id)?.state }
}

/// Runs `body` on several threads at once, and returns what each gave.
func together<Value: Sendable>(_ count: Int, _ body: @escaping @Sendable (Int) throws -> Value) throws -> [Value] {
  let results = Monitor<[Result<Value, any Error>]>([])
  let threads = try (0..<count).map { index in
    try WorkerThread {
      let result = Result { try body(index) }
      results.update { $0.append(result) }
    }
  }
  for thread in threads { thread.join() }
  return try results.value.map { try $0.get() }
}

/// The error that `body` throws, if it is Riffle's.
func failure(_ body: () throws -> Any) -> RiffleError? {
  do {
    _ = try body()
    return nil
  } catch {
    return error as? RiffleError
  }
}
