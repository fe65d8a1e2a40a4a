import Glibc
import RiffleCore
import RiffleSystem

/// Draws in child processes, so that a time limit stops an endless SVG and a crash in librsvg fails only its picture.
///
/// The children are this same program, whose `main` must start with ``serveIfChild()``.
package final class IsolatedSVGEngine: SVGEngine {
  private struct Request: BitwiseCopyable {
    /// Nil to measure.
    var drawing: (frame: SIMD4<Double>, area: SIMD4<Int>)?
  }

  private enum Outcome: BitwiseCopyable { case done, badInput, systemFault }

  private static let childArgument = "--serve-svg-to-parent"
  /// What a child may take, beyond a few layers of the size that it draws.
  private static let spareMemory = 1 << 30

  private let idle = Monitor([ChildProcess]())

  package init() {}

  package func size(of document: [UInt8], cancellation: Cancellation) throws -> Size {
    let sides: [Double] = try perform(Request(), on: document, expecting: 2, cancellation: cancellation)
    return Size(width: sides[0], height: sides[1])
  }

  package func draw(_ document: [UInt8], over frame: Rect, area: PixelRect, cancellation: Cancellation) throws -> Bitmap
  {
    let request = Request(
      drawing: ([frame.x, frame.y, frame.width, frame.height], [area.x, area.y, area.width, area.height]))
    let pixels: [UInt32] = try perform(request, on: document, expecting: area.area, cancellation: cancellation)
    return Bitmap(width: area.width, height: area.height, pixels: pixels)
  }

  /// A child that has not answered in full is dropped, which ends it.
  private func perform<Value: BitwiseCopyable>(
    _ request: Request, on document: [UInt8], expecting count: Int, cancellation: Cancellation
  ) throws -> [Value] {
    let child = try idleChild() ?? ChildProcess(selfWith: Self.childArgument)
    let channel = child.channel
    func receiveText() throws -> String? {
      try channel.receive(UInt8.self, cancellation: cancellation).map { String(decoding: $0, as: UTF8.self) }
    }
    if channel.send([request]), channel.send(document),
      let outcome = try channel.receive(Outcome.self, cancellation: cancellation)?.first
    {
      if outcome == .done {
        if let values = try channel.receive(Value.self, cancellation: cancellation), values.count == count {
          idle.update { $0.append(child) }
          return values
        }
      } else if let message = try receiveText(), let remedy = try receiveText() {
        idle.update { $0.append(child) }
        let diagnostic = Diagnostic(.error, message, remedy: remedy.isEmpty ? nil : remedy)
        throw RiffleError(outcome == .badInput ? .input : .system, [diagnostic])
      }
    }
    // A child that was killed or could not start says nothing about the document, which is worth another try.
    guard child.waitForCrash() else { throw RiffleError.system("the process that draws SVG ended before it answered") }
    throw RiffleError.input("librsvg crashed on it, or needed over 1 GB of memory", remedy: "export it as PNG")
  }

  private func idleChild() -> ChildProcess? {
    while let child = idle.update({ $0.popLast() }) {
      if !child.channel.isClosed { return child }
    }
    return nil
  }

  /// In a process that an engine started, answers it until it goes away, and then exits. Elsewhere it does nothing.
  package static func serveIfChild() {
    guard CommandLine.arguments.dropFirst() == [childArgument] else { return }
    let channel = ChildProcess.channelToParent(showingAs: "riffle-svg")
    while let request = try? channel.receive(Request.self)?.first,
      let document = try? channel.receive(UInt8.self)
    {
      func reply(_ outcome: Outcome, _ values: [some BitwiseCopyable]) {
        _ = channel.send([outcome]) && channel.send(values)
      }
      do {
        let area = request.drawing.map {
          PixelRect(x: $0.area[0], y: $0.area[1], width: $0.area[2], height: $0.area[3])
        }
        ChildProcess.limitOwnMemory(to: spareMemory + 16 * (area?.area ?? 0))
        let svg = try SVG(document)
        if let area, let frame = request.drawing?.frame {
          let frame = Rect(x: frame[0], y: frame[1], width: frame[2], height: frame[3])
          reply(.done, try svg.draw(over: frame, area: area).pixels)
        } else {
          reply(.done, [svg.size.width, svg.size.height])
        }
      } catch {
        let error = RiffleError(error)
        reply(error.kind == .input ? .badInput : .systemFault, Array(error.diagnostics[0].message.utf8))
        _ = channel.send(Array((error.diagnostics[0].remedy ?? "").utf8))
      }
      ChildProcess.returnFreedMemory()
    }
    _exit(0)
  }
}
