import Glibc
import Riffle
import TestSupport
import Testing

struct ServeTests {
  @Test func givesTheCommandLinesBytes() throws {
    let server = try Serving("--no-queue")
    let cases: [(format: String, options: [String: String])] = [
      ("png", ["at": "0.03", "scale": "2"]), ("jpg", ["quality": "60"]), ("gif", ["fps": "25"]), ("webp", [:]),
      ("webp", ["at": "0.08"]), ("apng", ["loop": "2"]),
    ]
    for (format, options) in cases {
      let (flags, query) = (options.flatMap { ["--\($0)", $1] }, options.map { "&\($0)=\($1)" }.joined())
      let command = [Locations.riffle, "render", "card.yaml", "--set", "title=é & <b>", "--format", format, "-o", "-"]
      let expected = try Subprocess.run(command + flags, in: server.scratch.folder).bytes
      let title = "title=%C3%A9+%26+%3Cb%3E\(query)"
      #expect(try server.curl("/v1/templates/card.\(format)?\(title)").bytes == expected)
      #expect(
        try server.curl("/v1/render?format=\(format)&set.\(title)", "--data-binary", "@card.yaml").bytes == expected)
    }
    #expect(try server.scratch.entries() == ["card.yaml", "dot.svg"])
  }

  @Test func archivesTheCommandLinesFiles() throws {
    let server = try Serving("--no-queue")
    let scratch = server.scratch
    try scratch.riffle("render", "card.yaml", "-o", "drawn/scene")
    try scratch.riffle("render", "card.yaml", "--format", "sheet", "-o", "drawn/scene.png")
    for query in ["format=frames", "format=sheet&zip=true"] {
      try server.curl("/v1/render?\(query)", "--data-binary", "@card.yaml", "-o", "a.zip")
      #expect(
        try Subprocess.run(["/usr/bin/python3", "-m", "zipfile", "-e", "a.zip", "served"], in: scratch.folder).status
          == 0)
    }
    let names = try Disk.files(under: scratch.path("drawn"))
    #expect(names.count == 9)
    #expect(try Disk.files(under: scratch.path("served")) == names)
    for name in names { #expect(try scratch.bytes("served/\(name)") == scratch.bytes("drawn/\(name)"), "\(name)") }
  }

  @Test func runsJobsAndStopsOnSIGTERM() throws {
    let server = try Serving()
    try server.curl("/v1/jobs?format=gif", "--data-binary", "@card.yaml")
    try server.waitUntil { try server.curl("/v1/jobs/1").output.contains("\"state\": \"done\"") }
    let expected = try server.scratch.riffle("render", "card.yaml", "--format", "gif", "-o", "-").bytes
    #expect(try server.curl("/v1/jobs/1/files/scene.gif").bytes == expected)
    server.process.signal(SIGTERM)
    let outcome = try server.process.wait()
    #expect(outcome.status == 0)
    #expect(outcome.errors.contains(" POST /v1/jobs 202 "))
  }

  /// The script lends its cluster only to a command, so the whole exchange is one.
  @Test func runsJobsFromPostgreSQL() throws {
    let script = """
      set -euo pipefail
      riffle=$0
      export RIFFLE_QUEUE=$RIFFLE_TEST_POSTGRES RIFFLE_TOKEN= RIFFLE_SIGNING_KEY=
      coproc "$riffle" serve --listen 127.0.0.1:0 --templates .
      trap 'kill $COPROC_PID; wait' EXIT
      read -r -t 120 url <&"${COPROC[0]}"
      ask() { curl --silent --noproxy '*' --max-time 120 --write-out '%{http_code} ' --output "$1" "$url$2" "${@:3}"; }
      for _ in 1 2; do ask added '/v1/jobs?format=gif&key=k' --data-binary @card.yaml; done
      "$riffle" queue wait 1 --timeout 120
      "$RIFFLE_TEST_PG_CTL" restart --mode=immediate
      ask served.gif /v1/jobs/1/files/scene.gif
      ask list '/v1/jobs?state=done&before=1000000000000'
      ask refusal /v1/jobs/1 -X DELETE
      ask refusal /v1/jobs/9223372036854775807
      ask metrics /metrics
      "$riffle" queue prune --older-than 0 >/dev/null
      ask refusal /v1/jobs/1
      """
    let scratch = try Serving.makeScratch()
    let outcome = try Subprocess.run(
      ["\(Locations.project)/Tests/Services/with-postgres.sh", "bash", "-c", script, Locations.riffle],
      in: scratch.folder)
    try #require(outcome.output == "202 200 200 200 409 404 200 404 ", "\(outcome.errors)")
    #expect(
      try scratch.bytes("served.gif") == scratch.riffle("render", "card.yaml", "--format", "gif", "-o", "-").bytes)
    #expect(try scratch.text("list").contains(#""key": "k""#))
    #expect(try scratch.text("metrics").contains("riffle_jobs{state=\"done\"} 1\n"))
    #expect(try scratch.entries("Output") == ["jobs"] && scratch.entries("Output/jobs").isEmpty)
  }

  @Test func pruningRemovesTheFoldersThatItMadeAndNoOthers() throws {
    let server = try Serving("--workers", "0")
    let scratch = server.scratch
    func prune(_ options: String...) throws -> String {
      try #require(try scratch.riffle("work", "--drain", environment: ["RIFFLE_QUEUE": ""]).status == 0)
      let command = [Locations.riffle, "queue", "prune", "--older-than", "0"] + options
      return try Subprocess.run(command, in: scratch.folder, environment: ["RIFFLE_QUEUE": ""]).output
    }
    try server.curl("/v1/jobs?format=png", "--data-binary", "@card.yaml")
    #expect(try prune("--keep-results").hasPrefix("Removed 1 job and "))
    let kept = try scratch.entries("Output/jobs")
    try #require(kept.count == 1)

    try server.curl("/v1/jobs", "--data-binary", "@card.yaml")
    try scratch.riffle("queue", "add", "card.yaml", "-o", "Output/jobs/mine", environment: ["RIFFLE_QUEUE": ""])
    #expect(try prune().hasPrefix("Removed 2 jobs, 1 folder of results and "))
    #expect(try scratch.entries("Output/jobs") == (kept + ["mine"]).sorted())
  }

  @Test func servesWhatSignMakes() throws {
    let secrets = ["RIFFLE_SIGNING_KEY": "key", "RIFFLE_TOKEN": "sesame"]
    let server = try Serving("--no-queue", environment: secrets)
    let signed = try server.scratch.riffle(
      "sign", "\(server.url)/v1/templates/card.png", "--set", "title=#1 50%", "--expires", "1d", environment: secrets)
    let expected = try server.scratch.riffle(
      "render", "card.yaml", "--set", "title=#1 50%", "--format", "png", "-o", "-")
    #expect(try server.curl(String(signed.output.trimmed.dropFirst(server.url.count))).bytes == expected.bytes)
    #expect(
      try server.scratch.riffle("sign", "/v1/templates/card.png", environment: ["RIFFLE_SIGNING_KEY": ""]).status == 2)
  }

  @Test func fetchesImagesOnTheCommandLineOnlyFromAllowedHosts() throws {
    let server = try Serving("--no-queue")
    let scratch = server.scratch
    try server.curl("/v1/templates/card.png", "-o", "photo.png")
    try scratch.write("canvas: {width: 32, height: 24}\ncard: {content: {image: '{{photo}}'}}", to: "framed.yaml")
    let remote = "photo=\(server.url)/v1/templates/card.png"
    let refused = try scratch.riffle("render", "framed.yaml", "--set", remote, "-o", "a.png")
    #expect(refused.status == 2 && refused.errors.contains("--allow-host"))
    #expect(
      try scratch.riffle("render", "framed.yaml", "--set", remote, "-o", "a.png", "--allow-host", "127.0.0.1").status
        == 0)
    try scratch.riffle("render", "framed.yaml", "--set", "photo=photo.png", "-o", "b.png")
    #expect(try scratch.bytes("a.png") == scratch.bytes("b.png"))
  }

  @Test func saysWhyItCannotStart() throws {
    let server = try Serving("--no-queue")
    let scratch = try Scratch()
    let taken = try scratch.riffle("serve", "--listen", String(server.url.dropFirst("http://".count)))
    #expect(taken.status == 3 && taken.errors.contains("address already in use"))
    #expect(try scratch.riffle("serve", "--listen", "8080").status == 2)
    #expect(try scratch.riffle("serve", "--listen", "127.0.0.1:0", "--templates", "absent").status == 2)
    for results in ["", "gs://bucket", "s3://"] {
      let outcome = try scratch.riffle("serve", "--listen", "127.0.0.1:0", "--results", results)
      #expect(outcome.status == 2 && outcome.errors.contains("--results"))
    }
    #expect(try scratch.entries().isEmpty)
    withExtendedLifetime(server) {}
  }
}
