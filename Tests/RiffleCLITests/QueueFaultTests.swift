import RiffleCore
import TestSupport
import Testing

/// Short, seeded runs of the scripts that put real worker processes through faults.
@Suite(.serialized) struct QueueFaultTests {
  private static let mayMount =
    (try? Subprocess.run(["unshare", "--map-root-user", "--mount", "mount", "-t", "tmpfs", "tmpfs", "/tmp"]))?.status
    == 0

  private func run(_ script: String, _ options: String, expecting lines: Int) throws {
    let command = [
      "/usr/bin/python3", "-B", "\(Locations.project)/Tests/Integration/\(script)", "--riffle", Locations.riffle,
    ]
    let outcome = try Subprocess(command + options.split(separator: " ").map(String.init)).wait(timeLimit: 900)
    #expect(outcome.status == 0, "\(outcome.errors)")
    #expect(outcome.output.split(separator: "\n").count == lines)
  }

  @Test func killsAndARestartLoseNothing() throws {
    try run("queue_chaos.py", "--jobs 100 --kills 8 --lease 1 --seed 7", expecting: 2)
  }

  @Test func aFrozenWorkerCannotOverwriteItsSuccessor() throws {
    try run("queue_faults.py", "--fault freeze --lease 0.3", expecting: 2)
  }

  @Test func killedAndTerminatedWorkersLeaveTheirJobsToOthers() throws {
    try run("queue_faults.py", "--store sqlite --fault kill --fault poison --fault terminate --lease 0.3", expecting: 3)
  }

  @Test func workersOutlastARestartEvenIfTheyStartDuringIt() throws {
    try run("queue_faults.py", "--store postgres --fault restart", expecting: 1)
  }

  @Test(.enabled(if: mayMount, "this user may not mount a tmpfs")) func aFullDiskFailsTheJobUntilThereIsRoom() throws {
    try run("queue_faults.py", "--store sqlite --fault full_disk", expecting: 1)
  }

  @Test func memoryLevelsOffWhenEveryJobBringsAFont() throws {
    try run("queue_faults.py", "--store sqlite --fault fonts --fonts 500", expecting: 1)
  }
}
