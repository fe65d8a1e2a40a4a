import Riffle
import RiffleQueue

extension Command {
  static let queue = Command(
    name: "queue", summary: "Add jobs for workers to draw, and follow them",
    examples: ["riffle queue add card.yaml --data people.csv -o cards", "riffle work --drain", "riffle queue list"],
    subcommands: [.queueAdd, .queueList, .queueShow, .queueWait, .queueFetch, .queueCancel, .queueRetry, .queuePrune])
}

extension Option {
  static let jobQueue = Option(
    "queue", value: "PATH|URL", help: "A file or a postgres:// URL (default: $RIFFLE_QUEUE, or Output/queue.sqlite)")
}

extension Arguments {
  var jobQueueLocation: String { string(.jobQueue) ?? JobQueue.defaultLocation }

  func jobQueue() throws -> JobQueue { try JobQueue(at: jobQueueLocation, renderer: serviceRenderer()) }

  /// The queue, for a command that should not leave a new file behind when it is run in the wrong folder.
  func existingJobQueue() throws -> JobQueue {
    guard JobQueue.isMissing(at: jobQueueLocation) else { return try jobQueue() }
    throw RiffleError.input(
      "there is no queue at \(jobQueueLocation.quoted)",
      remedy: "name one with --queue, or start one with `riffle queue add`")
  }

  /// The jobs that the operands name.
  func jobs(in queue: JobQueue) throws -> [Job] {
    try operands.map { word in
      guard let id = Int(word) else {
        throw RiffleError.input(
          "\(word.quoted) is not a job's id", remedy: "use a number that `riffle queue list` shows")
      }
      guard let job = try queue.job(id) else { throw queue.noSuchJob(id) }
      return job
    }
  }
}

extension JobQueue {
  /// The newest jobs, up to `limit`, with the oldest of them first.
  func newest(_ limit: Int = .max, in state: JobState?) throws -> [Job] {
    var jobs: [Job] = []
    while case let page = try list(state: state, before: jobs.last?.id, limit: min(5000, limit - jobs.count)),
      !page.isEmpty
    {
      jobs += page
    }
    return jobs.reversed()
  }

  func existingDetails(_ id: Int) throws -> JobDetails {
    guard let details = try details(id) else { throw noSuchJob(id) }
    return details
  }
}
