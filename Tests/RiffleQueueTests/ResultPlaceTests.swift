import Riffle
import RiffleDocuments
import TestSupport
import Testing

@testable import RiffleQueue

/// What a folder and a bucket both promise. `Tests/Services/with-s3.sh` provides the bucket.
@Suite struct ResultPlaceTests {
  private static let bucket = Environment["RIFFLE_TEST_BUCKET"]
  private static let needsS3: ConditionTrait = .enabled(if: bucket != nil, "there is no S3 endpoint")

  private struct Fixture {
    let queue: TestQueue
    let name: String
    let place: any ResultPlace

    init(s3: Bool) throws {
      queue = try TestQueue(.sqlite)
      name = s3 ? "s3://\(bucket ?? "")/\(Path.name(of: queue.scratch.folder))/a b" : queue.scratch.path("out")
      place = try ResultPlaces().open(name)
    }

    /// Two attempts at one chunk, of which the first has lost its lease.
    func leases() throws -> (stale: Lease, fresh: Lease) {
      let store = try queue.open()
      try store.add(queue.job { $0.place = name })
      let stale = try #require(try store.claim(for: 0))
      try store.sweep()
      return (stale, try #require(try store.claim()))
    }

    func names() throws -> [String] {
      guard let s3 = place as? S3Place else { return try Disk.files(under: name) }
      return try s3.client.list(s3.prefix, pageSize: 2).map { String($0.key.dropFirst(s3.prefix.key.count + 1)) }
        .sorted()
    }
  }

  private func checkRoundTrip(_ fixture: Fixture) throws {
    let contents: [String: [UInt8]] = [
      "R&D <3 +1 100% é?#=.png": Array(0...255), "empty.json": [], "large.gif": Array(repeating: 7, count: 2 << 20),
    ]
    let staging = try StagingArea(for: fixture.leases().fresh, in: fixture.place)
    for (name, bytes) in contents { try staging.write(bytes, named: name) }
    _ = try staging.writeFrame([1], named: "unfinished/frame-0000.png")
    #expect(try fixture.names().allSatisfy { $0.hasPrefix(".riffle-") })
    let files = try staging.publish()
    staging.discard()
    #expect(try fixture.names() == contents.keys.sorted())
    #expect(try files.map(fixture.place.read) == files.map { contents[$0.name] })
  }

  /// The stale worker is frozen at the worst moment: after it saw that it held the lease, and before it publishes.
  private func checkFencing(_ fixture: Fixture) throws {
    let leases = try fixture.leases()
    let stale = try StagingArea(for: leases.stale, in: fixture.place)
    try stale.write([1], named: "card.png")
    let fresh = try StagingArea(for: leases.fresh, in: fixture.place)
    try fresh.write([2], named: "card.png")
    // Nor does a stale worker that only now gets going disturb its successor.
    _ = try StagingArea(for: leases.stale, in: fixture.place)
    let files = try fresh.publish()
    fresh.discard()
    #expect(failure { try stale.publish() } != nil)
    #expect(try files.map(fixture.place.read) == [[2]])
    #expect(try fixture.names() == ["card.png"])
  }

  private func checkPruning(_ fixture: Fixture) throws {
    let files = MemoryFiles(["card.yaml": Array("canvas: {width: 4, height: 4}".utf8)])
    let (queue, request) = (
      try JobQueue(at: fixture.queue.location), RenderRequest(input: SceneInput(path: "card.yaml"))
    )
    var chosen = request
    chosen.output = fixture.name + "/chosen/"
    let id = try queue.add(JobDraft(request, files: files, home: fixture.name)).receipt.id
    _ = try queue.add(JobDraft(chosen, files: files))
    var options = WorkerOptions()
    options.drains = true
    try #require(try queue.startWorker(options).wait(timeout: 120))
    let details = try #require(try queue.details(id))
    try #require(try fixture.names().count == 2 && details.files.count == 1)

    #expect(try queue.prune(olderThan: 0).folders == 1)
    #expect(try fixture.names() == ["chosen/card.png"])
    #expect(failure { try queue.read(details.files[0], of: details.job) }?.kind == .input)
  }

  @Test func aFolderGoesOnlyAfterItsJobAndCountsOnlyIfItWasThere() throws {
    let fixture = try Fixture(s3: false)
    let files = MemoryFiles(["card.yaml": Array("canvas: {width: 4, height: 4}".utf8)])
    let (queue, store) = (try JobQueue(at: fixture.queue.location), try fixture.queue.open())
    let draft = JobDraft(RenderRequest(input: SceneInput(path: "card.yaml")), files: files, home: fixture.name)
    let id = try queue.add(draft).receipt.id
    try store.cancel(id)

    let refusal = RiffleError.system("closed to us")
    #expect(
      failure { try store.prune(olderThan: 0, states: [.cancelled], findFolder: { _, _ in throw refusal }) } == refusal)
    var (wasRetried, wasRemoved) = (false, false)
    let overtaken = try store.prune(
      olderThan: 0, states: [.cancelled],
      findFolder: { _, _ in
        wasRetried = try store.retry(id)
        return { wasRemoved = true }
      })
    #expect(wasRetried && overtaken.jobs == 0 && !wasRemoved)

    try store.cancel(id)
    let pruning = try queue.prune(olderThan: 0)
    #expect(pruning.jobs == 1 && pruning.folders == 0)
  }

  @Test func aJobsOwnFolderIsPrunedWithIt() throws { try checkPruning(Fixture(s3: false)) }
  @Test(needsS3) func aJobsOwnPrefixIsPrunedWithIt() throws { try checkPruning(Fixture(s3: true)) }
  @Test func aFolderKeepsWhatIsPublished() throws { try checkRoundTrip(Fixture(s3: false)) }
  @Test(needsS3) func aBucketKeepsWhatIsPublished() throws { try checkRoundTrip(Fixture(s3: true)) }
  @Test func aFolderFencesOffAStaleWorker() throws { try checkFencing(Fixture(s3: false)) }
  @Test(needsS3) func aBucketFencesOffAStaleWorker() throws { try checkFencing(Fixture(s3: true)) }

  @Test(needsS3) func aWrongKeyIsReportedAndNotRepeated() throws {
    let places = ResultPlaces { $0 == "AWS_SECRET_ACCESS_KEY" ? "hunter2" : Environment[$0] }
    let error = try #require(failure { try places.open("s3://\(Self.bucket ?? "")").write([], named: "a", in: "b") })
    #expect(error.description.contains("SignatureDoesNotMatch") && !error.description.contains("hunter2"))
  }

  @Test func objectsHaveAmazonsAddressesUnlessAnEndpointIsSet() throws {
    var variables = ["AWS_ACCESS_KEY_ID": "a", "AWS_SECRET_ACCESS_KEY": "b", "AWS_REGION": "eu-west-1"]
    func address(_ url: String) throws -> String { try S3Client { variables[$0] }.url(of: S3Path(url: url)) }
    #expect(try address("s3://cards/a b/é+.png") == "https://cards.s3.eu-west-1.amazonaws.com/a%20b/%C3%A9%2B.png")
    #expect(try address("s3://my.cards/a") == "https://s3.eu-west-1.amazonaws.com/my.cards/a")
    variables["AWS_REGION"] = "cn-north-1"
    #expect(try address("s3://cards/a") == "https://cards.s3.cn-north-1.amazonaws.com.cn/a")
    variables["AWS_ENDPOINT_URL"] = "http://127.0.0.1:9000/"
    #expect(try address("s3://cards/a") == "http://127.0.0.1:9000/cards/a")
  }

  @Test(arguments: ["s3://", "s3://key:hunter2@cards/a", "s3://cards/../other", "s3://cards/a\nb"])
  func malformedURLsAreRefused(url: String) {
    #expect(failure { try S3Path(url: url) }?.description.contains("hunter2") == false)
  }

  @Test func xmlEntitiesAreRead() {
    let page = Array("<a><KeyCount>2</KeyCount><Key>R&amp;D &#x3C;&#51;</Key><Key>é</Key></a>".utf8)
    #expect(XMLReader.texts(of: "Key", in: page) == ["R&D <3", "é"])
  }
}
