import RiffleCore
import TestSupport
import Testing

@testable import RiffleQueue

@Suite struct LocationTests {
  @Test(arguments: [
    "postgres://riffle:hunter2@HOST/postgres", "postgresql://riffle@HOST/postgres?password=hunter2",
    "postgres://riffle:x@hunter2@HOST/postgres", "postgres://riffle:12/hunter2@HOST/postgres",
    "postgres://riffle:hunter2%zz@HOST/postgres", "postgres://riffle:hunter2@HOST/postgres?bogus=1",
    "postgres://riffle:hunter2", "mysql://riffle:hunter2@HOST/db", "postgres:/riffle:hunter2@HOST/db",
    "host=127.0.0.1 port=PORT password=hunter2", "dbname=postgres password='hunter2",
  ])
  func passwordsStayOutOfErrors(template: String) throws {
    let host = try Cluster.shared.get().url.split(separator: "@")[1].prefix { $0 != "/" }
    let error = try #require(
      failure {
        try JobStore(at: template.replacing("HOST", with: host).replacing("PORT", with: host.split(separator: ":")[1]))
      })
    #expect(!error.description.contains("hunter2"))
  }

  @Test func aQueuesNameHasNoPassword() throws {
    #expect(try PostgresDatabase(url: "postgres://ann:p%40ss@db:6432/jobs").name == "postgres://ann@db:6432/jobs")
  }

  @Test func aFileThatIsNoQueueIsRefusedAndKept() throws {
    let text = String(repeating: "notes\n", count: 200)
    let scratch = try Scratch(["notes.txt": text])
    #expect(failure { try JobStore(at: scratch.path("notes.txt")) }?.kind == .input)
    #expect(failure { try JobStore(at: scratch.folder) }?.kind == .input)
    #expect(try scratch.text("notes.txt") == text)
  }

  @Test func timestampsAreRFC3339() {
    #expect(Timestamp(milliseconds: 1_709_210_096_007).description == "2024-02-29T12:34:56.007Z")
  }
}
