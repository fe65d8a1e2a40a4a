import RiffleSystem

// A static toolchain has neither framework, and the package must still build there.
#if canImport(Testing) && canImport(XCTest)
  internal import Testing
  internal import XCTest
#endif

/// A failed assertion: what to tell the test's framework, and the pictures to attach.
struct Failure {
  private let message: String
  private let pictures: [(name: String, png: [UInt8])]

  /// Nil if the assertion holds. Otherwise it saves the pictures and a report, since XCTest on Linux attaches nothing.
  init?(_ result: SnapshotResult, of check: SnapshotCheck) {
    guard result.isFailure || result.status == .recorded && check.record != nil else { return nil }
    var lines = [result.description]
    lines += result.baseline.map { ["Baseline: \($0)"] } ?? []
    switch result.status {
    case .new: lines.append("To record it, run the test with RIFFLE_RECORD=missing.")
    case .changed: lines.append("If the change is meant, run the test with RIFFLE_RECORD=failed.")
    case .recorded: lines.append("Take out `record:` and run the test again to check against it.")
    default: break
    }
    let images = result.artifacts.first { $0.diff != nil } ?? result.artifacts.first(where: \.isDifferent)
    let sides = [("expected", images?.expected), ("actual", images?.actual), ("diff", images?.diff)]
    pictures = sides.compactMap { side, png in png.map { ("\(result.name).\(side).png", $0) } }
    if !pictures.isEmpty {
      let home = Environment["RIFFLE_FAILURES"] ?? ".build/snapshot-failures"
      let folder = Path.normalized(Path.join(home, "\(Path.stem(of: check.file))/\(result.name)"))
      do {
        for (side, _) in sides { try Disk.remove(Path.join(folder, "\(result.name).\(side).png")) }
        for picture in pictures { try Disk.write(picture.png, to: Path.join(folder, picture.name)) }
        var report = SnapshotReport(title: Path.stem(of: check.file))
        report.add(result)
        lines.append("Pictures and report: \(try report.write(to: folder))")
      } catch {
        lines.append("The pictures could not be saved: \(error)")
      }
    }
    message = lines.joined(separator: "\n")
  }

  func report(fileID: String, filePath: StaticString, line: Int, column: Int) {
    #if canImport(Testing) && canImport(XCTest)
      guard Test.current != nil else { return XCTFail(message, file: filePath, line: UInt(clamping: line)) }
      let place = SourceLocation(fileID: fileID, filePath: "\(filePath)", line: line, column: column)
      for picture in pictures { Attachment.record(picture.png, named: picture.name, sourceLocation: place) }
      Issue.record(Comment(rawValue: message), sourceLocation: place)
    #else
      fatalError(message, file: filePath, line: UInt(clamping: line))
    #endif
  }
}
