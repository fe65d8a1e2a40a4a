internal import CPlatform
import RiffleCore

extension WorkerThread {
  /// Runs blocking work on a thread of its own, and passes the task's cancellation on to it.
  package static func run<Value: Sendable>(_ body: @escaping @Sendable (Cancellation) throws -> Value) async throws
    -> Value
  {
    try Task.checkCancellation()
    let cancellation = Cancellation()
    do {
      return try await withTaskCancellationHandler {
        try await withCheckedThrowingContinuation { continuation in
          do {
            try WorkerThread {
              riffle_use_huge_pages()
              continuation.resume(with: Result { try body(cancellation) })
            }
          } catch {
            continuation.resume(throwing: error)
          }
        }
      } onCancel: {
        cancellation.cancel()
      }
    } catch let error as RiffleError where error.kind == .interrupted && cancellation.isCancelled {
      throw CancellationError()
    }
  }
}

extension Cancellation {
  /// Blocks this thread until asynchronous work has ended. Cancelling cancels its task.
  ///
  /// Work that `cleansUp` is waited for even then.
  package func wait<Value: Sendable>(cleansUp: Bool = false, for body: @escaping @Sendable () async throws -> Value)
    throws -> Value
  {
    let outcome = Monitor<Result<Value, any Error>?>(nil)
    let task = Task.detached {
      let result: Result<Value, any Error>
      do { result = .success(try await body()) } catch { result = .failure(error) }
      outcome.update { $0 = result }
    }
    do {
      return try outcome.wait(cancellation: self, until: { $0 != nil }, then: { $0! }).get()
    } catch {
      task.cancel()
      if cleansUp { outcome.wait(until: { $0 != nil }, then: { _ in }) }
      throw error
    }
  }
}
