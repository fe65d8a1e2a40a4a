import Foundation
import RiffleCore
import RiffleSystem
import TestSupport
import Testing

/// A folder with a scene that needs a data file and two images.
struct QueueDesk {
  let scratch: Scratch

  init() throws {
    let square =
      ##"<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"><rect width="4" height="4" fill="X"/></svg>"##
    scratch = try Scratch([
      "in/card.yaml": """
      canvas: {width: 40, height: 30}
      data: rows.csv
      name: "{{name}}"
      card: {content: {image: "{{color}}.svg"}, footer: {height: 16, text: "{{name}}", fontSize: 9}}
      """,
      "in/rows.csv": "name,color\nAda,red\nBo,blue\nCy,red\n",
      "in/red.svg": square.replacing("X", with: "red"), "in/blue.svg": square.replacing("X", with: "blue"),
      "flip.yaml": """
      canvas: {width: 40, height: 30}
      card: {background: "{{tint | red}}", content: {text: "{{label | A}}", fontSize: 9}}
      timeline: [{flip: {duration: 0.1}}]
      """,
    ])
  }

  /// Runs `riffle`, checks its exit status, and returns what it printed.
  @discardableResult
  func run(_ line: String, status: Int32 = 0, input: String = "", sourceLocation: SourceLocation = #_sourceLocation)
    throws
    -> Subprocess.Outcome
  {
    let outcome = try scratch.run(
      line: "riffle \(line)", input: input, environment: ["RIFFLE_QUEUE": scratch.path("queue.sqlite")])
    try #require(outcome.status == status, "riffle \(line): \(outcome.errors)", sourceLocation: sourceLocation)
    return outcome
  }

  func json<Value>(_ line: String) throws -> Value {
    try #require(try JSONSerialization.jsonObject(with: Data(run(line + " --json").bytes)) as? Value)
  }

  func states() throws -> [String] { (try json("queue list") as [[String: Any]]).compactMap { $0["state"] as? String } }

  /// Every file under a folder, hidden ones too.
  func tree(_ folder: String) throws -> [String: [UInt8]] {
    let names = try Disk.files(under: scratch.path(folder))
    return Dictionary(uniqueKeysWithValues: try names.map { ($0, try scratch.bytes("\(folder)/\($0)")) })
  }
}

@Suite struct QueueCommandTests {
  private let desk: QueueDesk

  init() throws { desk = try QueueDesk() }

  @Test func jobsNeedNoneOfTheirFilesAndLandWhereARenderWould() throws {
    let jobs = [
      "in/card.yaml", "in/card.yaml --row 2 -o Output/one.jpg", "flip.yaml", "flip.yaml -o Output/deep/flip.gif",
      "flip.yaml --format sheet", "in/card.yaml --scale 2 -o Output/large",
    ]
    for job in jobs { try desk.run("render \(job)") }
    try Disk.move(desk.scratch.path("Output"), to: desk.scratch.path("direct"))
    for (index, job) in jobs.enumerated() {
      #expect(try desk.run("queue add \(job) --chunk 2").output == "\(index + 1)\n")
    }
    try Disk.remove(desk.scratch.path("in"))
    try desk.scratch.write("card: {background: black}", to: "flip.yaml")
    let worker = try Subprocess.run(
      [Locations.riffle, "work", "--drain", "--queue", desk.scratch.path("queue.sqlite")],
      in: desk.scratch.path("direct"))
    #expect(worker.status == 0, "\(worker.errors)")
    #expect(try desk.tree("Output") == desk.tree("direct"))

    let shown: [String: Any] = try desk.json("queue show 1")
    let names = (shown["outputs"] as? [[String: Any]])?.compactMap { $0["name"] as? String }
    #expect(shown["chunks"] as? Int == 2 && names == ["Ada.png", "Bo.png", "Cy.png"])
    #expect(try desk.run("queue show 1").output.contains("Output/card/Cy.png"))
    try desk.run("queue fetch 1 -o cards")
    try desk.run("queue fetch 3")
    #expect(try desk.tree("cards") == desk.tree("direct/card"))
    #expect(try desk.tree("Output/job-3") == desk.tree("direct/flip"))
    #expect(try desk.run("queue fetch 4 -o -").bytes == desk.scratch.bytes("direct/deep/flip.gif"))

    try desk.scratch.write("something else", to: "Output/one.jpg")
    #expect(try desk.run("queue fetch 2", status: 2).errors.contains("has been replaced"))
  }

  @Test func aJobReplacesNoneOfItsScenesFiles() throws {
    try desk.run("render flip.yaml --at 0 -o photos/a.png")
    let scene =
      "canvas: {width: 9, height: 9}\ndata: [{n: a}, {n: b}]\nname: '{{n}}'\ncard: {content: {image: photos/a.png}}"
    try desk.scratch.write(scene, to: "s.yaml")
    for options in ["-o photos", "--row 2 -o ./photos/a.png", "--row 1 --format png -o s.yaml"] {
      #expect(try desk.run("queue add s.yaml \(options)", status: 2).errors.contains("one of the scene's own files"))
    }
    try desk.scratch.write("[1]", to: "sheets/b.json")
    #expect(try desk.run("queue add s.yaml --format sheet -o sheets", status: 2).errors.contains("which is not a map"))
    #expect(try desk.states() == [])
  }

  @Test func oneRowReplacesAFileThatHasNoExtension() throws {
    try desk.scratch.write("", to: "picture")
    try desk.run("queue add in/card.yaml --row 2 --format png -o picture")
    try desk.run("work --drain")
    #expect(try desk.scratch.bytes("picture") == desk.run("render in/card.yaml --row 2 -o -").bytes)
  }

  @Test func filesAreStoredOnceAndPrunedWithTheirJobs() throws {
    try desk.run("queue add in/card.yaml -o a")
    try desk.run("queue add in/card.yaml -o b")
    try desk.run("queue cancel 1")
    #expect(try (desk.json("queue prune") as [String: Int])["jobs"] == 0)
    #expect(try desk.json("queue prune --older-than 0") == ["jobs": 1, "assets": 0, "bytes": 0, "folders": 0])
    try desk.run("work --drain")
    // The scene, the data, two images, and the list of them.
    #expect(try (desk.json("queue prune --older-than 0") as [String: Int])["assets"] == 5)
    #expect(try desk.tree("b").count == 3)
  }

  @Test func badRowsAreRefusedUnlessTheJobKeepsGoing() throws {
    try Disk.remove(desk.scratch.path("in/blue.svg"))
    #expect(try desk.run("queue add in/card.yaml", status: 2).errors.contains("row 2"))
    #expect(try desk.states() == [])
    try desk.run("queue add in/card.yaml --keep-going -o cards")
    try desk.run("work --drain", status: 1)
    let errors = try desk.run("queue wait 1", status: 1).errors
    #expect(errors.contains("row 2") && errors.contains("blue.svg\": no such file"))
    #expect(try desk.scratch.entries("cards") == ["Ada.png", "Cy.png"])
    #expect(try (desk.json("queue show 1") as [String: Any])["attempts"] as? Int == 1)
  }

  @Test func aKeyMakesOneJobEvenOnceTheSceneIsGone() throws {
    let id = try desk.run("queue add flip.yaml --key a").output
    try Disk.remove(desk.scratch.path("flip.yaml"))
    #expect(try desk.run("queue add flip.yaml --key a").output == id)
    #expect(try desk.states() == ["queued"])
  }

  @Test func jobsCanBeCancelledRetriedAndWaitedFor() throws {
    try desk.run("queue add - -o piped.png", input: "{canvas: {width: 8, height: 8}, card: {background: red}}")
    #expect(try desk.run("queue wait --timeout 0.05", status: 1).errors.contains("riffle work"))
    try desk.run("queue fetch 1", status: 2)
    try desk.run("queue retry 1", status: 1)
    try desk.run("queue cancel --all")
    try desk.run("work --drain")
    #expect(try desk.states() == ["cancelled"] && !Disk.exists(desk.scratch.path("piped.png")))
    try desk.run("queue retry 1")
    try desk.run("work --drain")
    try desk.run("queue wait 1")
    try desk.run("queue cancel 1", status: 1)
    #expect(try desk.states() == ["done"] && Disk.exists(desk.scratch.path("piped.png")))
  }

  @Test func aListAddsAllOfItsJobsOrNone() throws {
    let good = """
      {"set": {"label": 1.10}, "output": "a.gif"}

      {"scene": "card.yaml", "row": 1, "output": "b.png", "priority": 2, "strict": false}

      """
    try desk.scratch.write(good + "{\"prority\": 1}\n{\n{\"scene\": \"gone.yaml\"}", to: "in/jobs.jsonl")
    let errors = try desk.run("queue add flip.yaml --from in/jobs.jsonl", status: 2).errors
    for part in ["jobs.jsonl:4:2: error", "did you mean \"priority\"", "jobs.jsonl:5", "jobs.jsonl:6"] {
      #expect(errors.contains(part))
    }
    #expect(try desk.states() == [])

    try desk.scratch.write(good, to: "in/jobs.jsonl")
    #expect(try desk.run("queue add flip.yaml --from in/jobs.jsonl --set tint=blue").output == "1\n2\n")
    let log = try desk.run("work --drain --jobs 1 --json").output.split(separator: "\n")
    #expect(log.map { $0.prefix(8) } == ["{\"id\": 2", "{\"id\": 1"])
    try desk.run("render flip.yaml --set tint=blue --set label=1.10 -o direct.gif")
    #expect(try desk.scratch.bytes("in/a.gif") == desk.scratch.bytes("direct.gif"))
  }

  @Test(arguments: [
    "queue add", "queue add gone.yaml", "queue add flip.yaml -o -", "queue add flip.yaml -o gs://bucket/a",
    "queue add flip.yaml -o s3://", "queue add flip.yaml --time-limit 0", "queue add flip.yaml --key=", "queue show 7",
    "queue show x", "queue cancel", "queue prune --state queued", "queue wait --timeout soon", "work --lease 0",
  ])
  func badUsageIsRefused(line: String) throws {
    try desk.run("work --drain")
    #expect(try desk.run(line, status: 2).errors.contains("error: "))
  }

  @Test func aBadIdIsNamed() throws {
    try desk.run("queue add flip.yaml")
    #expect(try desk.run("queue cancel 1 two", status: 2).errors.contains(#""two" is not a job's id"#))
    #expect(try desk.states() == ["queued"])
  }

  @Test func lookingAtAMissingQueueDoesNotCreateIt() throws {
    #expect(try desk.states() == [])
    #expect(try desk.run("queue show 1", status: 2).errors.contains("there is no queue"))
    #expect(try desk.scratch.entries() == ["flip.yaml", "in"])
  }

  @Test(.enabled(if: Environment["RIFFLE_TEST_BUCKET"] != nil, "there is no S3 endpoint"))
  func resultsGoToABucketAndComeBack() throws {
    let prefix = "s3://\(Environment["RIFFLE_TEST_BUCKET"] ?? "")/\(Path.name(of: desk.scratch.folder))"
    let jobs = [
      ("in/card.yaml", "cards"), ("flip.yaml", "flip"), ("flip.yaml --fps 10", "flip"), ("flip.yaml", "a.gif"),
    ]
    for (index, (job, name)) in jobs.enumerated() {
      try desk.run("render \(job) -o direct/\(name)")
      try desk.run("queue add \(job) -o \(prefix)/\(name)")
      try desk.run("work --drain")
      try desk.run("queue fetch \(index + 1) -o fetched/\(name)")
      #expect(try desk.tree("fetched") == desk.tree("direct"))
    }
    // curl, as an outside reader, finds these objects and no stale frame or stage.
    let script = """
      curl -sf --aws-sigv4 aws:amz:us-east-1:s3 -u "$AWS_ACCESS_KEY_ID:$AWS_SECRET_ACCESS_KEY" \
      -H 'x-amz-content-sha256: UNSIGNED-PAYLOAD' "$AWS_ENDPOINT_URL/$RIFFLE_TEST_BUCKET?list-type=2&prefix=$0" \
      | grep -oP '<Key>[^/]*/\\K[^<]*'
      """
    let keys = try Subprocess.run(["bash", "-c", script, Path.name(of: desk.scratch.folder)]).output
    #expect(try keys.split(separator: "\n").map(String.init).sorted() == desk.tree("direct").keys.sorted())
  }
}
