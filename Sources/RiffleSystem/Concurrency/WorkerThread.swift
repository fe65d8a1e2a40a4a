internal import CPlatform
import Glibc
import RiffleCore

/// A real thread. Drawing blocks and recurses, so it does not belong on Swift's cooperative pool.
package final class WorkerThread: Sendable {
  private final class Body {
    let run: @Sendable () -> Void
    init(_ run: @escaping @Sendable () -> Void) { self.run = run }
  }

  private let isFinished: Monitor<Bool>

  /// The cores that this process may use.
  package static let coreCount = Int(riffle_usable_cores())

  /// Starts `body` at once.
  @discardableResult
  package init(_ body: @escaping @Sendable () -> Void) throws {
    let isFinished = Monitor(false)
    self.isFinished = isFinished
    let box = Unmanaged.passRetained(
      Body {
        body()
        isFinished.update { $0 = true }
      })
    var attributes = pthread_attr_t()
    pthread_attr_init(&attributes)
    defer { pthread_attr_destroy(&attributes) }
    pthread_attr_setstacksize(&attributes, 16 << 20)
    pthread_attr_setdetachstate(&attributes, Int32(PTHREAD_CREATE_DETACHED))
    var thread = pthread_t()
    let status = pthread_create(
      &thread, &attributes,
      { pointer in
        if let pointer { Unmanaged<Body>.fromOpaque(pointer).takeRetainedValue().run() }
        return nil
      }, box.toOpaque())
    guard status == 0 else {
      box.release()
      throw RiffleError.posix("start a thread", code: status)
    }
  }

  /// Waits for the body to return.
  package func join() { isFinished.wait(until: { $0 }, then: { _ in }) }
}
