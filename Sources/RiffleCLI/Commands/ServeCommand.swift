import Glibc
import Riffle
import RiffleNetwork
import RiffleQueue
import RiffleServer

extension Option {
  fileprivate static let listen = Option("listen", value: "HOST:PORT", help: "The address (default: 127.0.0.1:8080)")
  fileprivate static let templates = Option(
    "templates", value: "DIR", help: "The scenes to serve, and the only files that requests may read")
  fileprivate static let publicTemplates = Option(
    "public-templates", help: "Let anyone use template URLs, with no token and no signature")
  fileprivate static let maxAge = Option(
    "max-age", value: "SECONDS", help: "How long browsers may keep a template's picture (default: 3600)")
  fileprivate static let results = Option(
    "results", value: "DIR", help: "The folder or s3:// prefix for jobs' results (default: Output/jobs)")
  fileprivate static let workers = Option(
    "workers", value: "N", help: "Jobs to run at once in this process; 0 for none (default: one for each core)")
  fileprivate static let noQueue = Option("no-queue", help: "Take no jobs, and write nothing to the disk")
  fileprivate static let quietServer = Option("quiet", letter: "q", help: "Log only the server's own failures")
  fileprivate static let cacheSize = Option(
    "cache-size", value: "MB", help: "Memory for recent results (default: 64)", isRare: true)
  fileprivate static let backlog = Option(
    "backlog", value: "N", help: "Renders that may wait for a thread (default: 64 for each)", isRare: true)
  fileprivate static let connections = Option(
    "connections", value: "N", help: "Open connections (default: 1000)", isRare: true)
  fileprivate static let renderTimeout = Option(
    "render-timeout", value: "SECONDS", help: "How long a render may wait, and may run (default: 30)", isRare: true)
  fileprivate static let clientTimeout = Option(
    "client-timeout", value: "SECONDS", help: "How long a client may idle, send or read (default: 30)", isRare: true)
  fileprivate static let serverGrace = Option(
    "grace", value: "SECONDS", help: "How long work may go on after SIGTERM (default: 20)", isRare: true)
}

extension Command {
  static let serve = Command(
    name: "serve", summary: "Serve preview URLs, renders, jobs and a playground over HTTP",
    options: [.listen, .templates, .publicTemplates, .maxAge] + .fileAccess
      + [.jobs, .memory, .jobQueue, .results, .workers, .noQueue, .quietServer]
      + [.cacheSize, .backlog, .connections, .renderTimeout, .clientTimeout, .serverGrace] + .limits,
    examples: [
      "riffle serve --templates cards",
      "RIFFLE_TOKEN=... RIFFLE_SIGNING_KEY=... riffle serve --listen 0.0.0.0:8080 --templates cards",
    ]
  ) { arguments in
    let (options, renderer) = (try arguments.serverOptions(), try arguments.serviceRenderer())
    try arguments.applyMemoryBudget(threads: renderer.threads, livesOn: true)
    let grace = try arguments.duration(.serverGrace) ?? 20
    var workerOptions = WorkerOptions()
    workerOptions.slots = try arguments.integer(.workers, in: 0...256) ?? renderer.threads
    if arguments.has(.noQueue), let other = [Option.jobQueue, .results, .workers].first(where: arguments.has) {
      throw RiffleError.input("--\(other.name) cannot go with --no-queue", remedy: "leave one of them out")
    }
    // A closed log or a dropped connection must not end the work in hand.
    signal(SIGPIPE, SIG_IGN)
    Interruption.listen()

    var queue: JobQueue?
    let server = try Server(options, renderer: renderer) {
      queue = arguments.has(.noQueue) ? nil : try JobQueue(at: arguments.jobQueueLocation, renderer: renderer)
      return queue
    }
    let isQuiet = arguments.has(.quietServer)
    let worker = workerOptions.slots == 0 ? nil : try queue?.startWorker(workerOptions) { tell($0, isQuiet: isQuiet) }
    try Console.print("http://\(server.address)")
    if !isQuiet { Console.tell("Riffle is serving. Open that address for the playground; Ctrl-C stops.") }

    while !Interruption.cancellation.isCancelled {
      MonotonicClock.sleep(0.1)
      MemoryBudget.process.returnFreedMemory()
    }
    worker?.stop(grace: grace)
    server.stop(grace: grace)
    worker?.wait()
    return .success
  }

  private static func tell(_ event: WorkerEvent, isQuiet: Bool) {
    switch event {
    case .lostQueue(let error): Console.report(error.diagnostics)
    case .regainedQueue: Console.tell("The queue is back.")
    case .ended(let ending):
      guard !isQuiet || ending.kind == .willRetry else { return }
      let cause =
        ending.errors.first.map { " \($0.message.quoted)" } ?? ending.warnings.first.map {
          " warning: \($0.message.quoted)"
        } ?? ""
      Console.tell("job \(ending.job) \(ending.kind.rawValue) \(Int(saturating: ending.seconds * 1000))ms\(cause)")
    }
  }
}

extension Arguments {
  fileprivate func serverOptions() throws -> ServerOptions {
    var options = ServerOptions()
    let address = try value(.listen, expecting: "HOST:PORT, such as 127.0.0.1:8080 or [::1]:8080") {
      Authority($0).flatMap { $0.port == nil ? nil : $0 }
    }
    options.address = address ?? options.address
    options.templates = string(.templates)
    options.remoteImages = try remoteImages()
    options.results = string(.results) ?? options.results
    (options.token, options.signingKey) = (Environment["RIFFLE_TOKEN"], Environment["RIFFLE_SIGNING_KEY"])
    options.hasPublicTemplates = has(.publicTemplates)
    options.backlog = try integer(.backlog, in: 0...100_000)
    options.connections = try integer(.connections, in: 1...100_000) ?? options.connections
    options.renderTime = try timeout(.renderTimeout) ?? options.renderTime
    options.clientTime = try timeout(.clientTimeout) ?? options.clientTime
    options.cacheBytes = try integer(.cacheSize, in: 0...1_000_000).map { $0 << 20 } ?? options.cacheBytes
    options.maxAge = try integer(.maxAge, in: 0...31_536_000) ?? options.maxAge
    let isQuiet = has(.quietServer)
    options.log = { line, isFault in if isFault || !isQuiet { Console.tell(line) } }
    return options
  }
}
