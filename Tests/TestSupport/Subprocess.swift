import Glibc
import RiffleCore
import RiffleSystem

/// A program started by a test. It is killed if it is still running when the last reference goes.
package final class Subprocess: Sendable {
  /// What a finished program left behind.
  package struct Outcome: Sendable {
    /// The exit status, or 128 plus the signal that ended it.
    package var status: Int32
    package var bytes: [UInt8]
    package var errors: String
    package var output: String { String(decoding: bytes, as: UTF8.self) }
  }

  package let id: pid_t
  private let streams: Scratch
  private let status = Monitor<Int32?>(nil)

  /// Starts `arguments[0]`, found on the `PATH`. `environment` adds to the test's own.
  package init(_ arguments: [String], in folder: String = ".", input: [UInt8] = [], environment: [String: String] = [:])
    throws
  {
    streams = try Scratch()
    var actions = posix_spawn_file_actions_t()
    posix_spawn_file_actions_init(&actions)
    defer { posix_spawn_file_actions_destroy(&actions) }
    posix_spawn_file_actions_addopen(&actions, 0, try streams.write(input, to: "in"), O_RDONLY, 0)
    posix_spawn_file_actions_addopen(&actions, 1, try streams.write("", to: "out"), O_WRONLY, 0)
    posix_spawn_file_actions_addopen(&actions, 2, try streams.write("", to: "err"), O_WRONLY, 0)
    // The test runner's threads block most signals, and a child would inherit that.
    var (attributes, noSignals) = (posix_spawnattr_t(), sigset_t())
    posix_spawnattr_init(&attributes)
    defer { posix_spawnattr_destroy(&attributes) }
    posix_spawnattr_setsigmask(&attributes, &noSignals)
    posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGMASK))
    let words = (["env", "-C", folder] + environment.map { "\($0)=\($1)" } + arguments).map { strdup($0) }
    defer { for word in words { free(word) } }
    var id = pid_t()
    let code = posix_spawnp(&id, "env", &actions, &attributes, words + [nil], environ)
    guard code == 0 else { throw RiffleError.posix("start \(arguments)", code: code) }
    self.id = id
  }

  deinit {
    guard poll() == nil else { return }
    kill(id, SIGKILL)
    waitpid(id, nil, 0)
  }

  /// Runs a program to its end.
  @discardableResult
  package static func run(
    _ arguments: [String], in folder: String = ".", input: [UInt8] = [], environment: [String: String] = [:]
  ) throws -> Outcome {
    try Subprocess(arguments, in: folder, input: input, environment: environment).wait()
  }

  /// What it has written to standard output so far.
  package var output: String { (try? streams.text("out")) ?? "" }
  /// What it has written to standard error so far.
  package var errors: String { (try? streams.text("err")) ?? "" }

  package func signal(_ number: Int32) { if poll() == nil { kill(id, number) } }

  /// Waits for the end. The time limit only keeps a hung program from hanging the suite.
  package func wait(timeLimit: Double = 300) throws -> Outcome {
    let deadline = MonotonicClock.now + timeLimit
    while MonotonicClock.now < deadline {
      if let status = poll() { return Outcome(status: status, bytes: try streams.bytes("out"), errors: errors) }
      MonotonicClock.sleep(0.005)
    }
    throw RiffleError.system("the program did not end within \(timeLimit.plain) s; it wrote: \(errors)")
  }

  private func poll() -> Int32? {
    status.update { status in
      var raw: Int32 = 0
      if status == nil, waitpid(id, &raw, WNOHANG) == id { status = raw & 127 == 0 ? raw >> 8 & 255 : 128 + raw & 127 }
      return status
    }
  }
}

extension Scratch {
  /// Runs the built `riffle` in this folder.
  @discardableResult
  package func riffle(_ arguments: String..., input: String = "", environment: [String: String] = [:]) throws
    -> Subprocess.Outcome
  {
    try Subprocess.run([Locations.riffle] + arguments, in: folder, input: Array(input.utf8), environment: environment)
  }

  /// Runs a command line in this folder. It is split at spaces, and the word `riffle` stands for the built one.
  package func run(line: String, input: String = "", environment: [String: String] = [:]) throws -> Subprocess.Outcome {
    let words = line.split(separator: " ").map { $0 == "riffle" ? Locations.riffle : String($0) }
    return try Subprocess.run(words, in: folder, input: Array(input.utf8), environment: environment)
  }
}
