import RiffleTesting
import XCTest

final class XCTestAssertionTests: XCTestCase {
  private var expectedFailures: [String]?

  override func recordFailure(
    withDescription description: String, inFile filePath: String, atLine line: Int, expected: Bool
  ) {
    guard expectedFailures == nil else { return expectedFailures?.append("\(filePath): \(description)") ?? () }
    super.recordFailure(withDescription: description, inFile: filePath, atLine: line, expected: expected)
  }

  func testBaselineBesideTheFile() { assertSnapshot(of: cardScene([])) }

  func testFailureReachesXCTest() {
    expectedFailures = []
    assertSnapshot(of: View())
    let failures = expectedFailures ?? []
    expectedFailures = nil
    XCTAssertEqual(failures.count, 1)
    XCTAssert(failures.allSatisfy { $0.hasPrefix(#filePath) && $0.contains("a view needs a size") })
  }
}
