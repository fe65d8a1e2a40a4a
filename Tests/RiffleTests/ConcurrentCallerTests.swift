import Riffle
import TestSupport
import Testing

struct ConcurrentCallerTests {
  /// In a process of its own, since the budget and the peak are the process's. All at once would take over 2 GB.
  @Test func sixtyFourCallersStayWithinTheBudget() async {
    await #expect(processExitsWith: .success) {
      let budget = 300 << 20
      Renderer.memoryBudget = budget
      let before = try Self.peakBytes()
      try await Self.callAtOnce(side: 1500)
      let grown = try Self.peakBytes() - before
      #expect(grown < budget, "\(grown >> 20) MB")
    }
  }

  /// The same calls in this process, where ThreadSanitizer can watch them.
  @Test func sixtyFourCallersGetTheirOwnPictures() async throws { try await Self.callAtOnce(side: 100) }

  private static func callAtOnce(side: Int) async throws {
    let renderer = Renderer()
    let card = "{borderRadius: 20, shadow: {blur: 9}, background: 'rgb({{n}} 0 0)', content: {text: '{{n}}'}}"
    let template = try SceneTemplate(text: "canvas: {width: \(side), height: \(side)}\ncard: \(card)")
    let reds = try await withThrowingTaskGroup { group in
      for number in 0..<64 {
        group.addTask { (number, try await renderer.encode(template.scene(with: ["n": number]), as: .png).bytes) }
      }
      return try await group.reduce(into: [Int: Int]()) { $0[$1.0] = Int(try Bitmap(decoding: $1.1)[50, 50].red) }
    }
    #expect(reds.count == 64 && reds.allSatisfy { $0 == $1 })
  }

  private static func peakBytes() throws -> Int {
    let status = String(decoding: try Disk.read("/proc/self/status"), as: UTF8.self)
    let line = try #require(status.split(separator: "\n").first { $0.hasPrefix("VmHWM") })
    return try #require(Int(line.filter(\.isNumber))) << 10
  }
}
