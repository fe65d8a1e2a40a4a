internal import CPlatform

/// Works on a stream of items on several threads, and hands the results over in the items' order.
package enum OrderedPipeline {
  private struct Progress<Output> {
    var taken = 0
    var delivered = 0
    var waiting: [Int: Result<Output, any Error>] = [:]
    var isExhausted = false
    var isDelivering = false
    var failure: (any Error)?
  }

  /// Runs until `next` returns nil or a step throws, and rethrows the first error in the items' order.
  ///
  /// `next` and `deliver` are each called by one thread at a time. `transform` runs on up to `threads` at once,
  /// and gets the number of its thread so that it can keep state for each. Only a few results wait at any moment.
  package static func run<Item, Output>(
    threads: Int, next: () throws -> Item?, transform: (Item, _ thread: Int) throws -> Output,
    deliver: (Output) throws -> Void
  ) throws {
    guard threads > 1 else {
      while let item = try next() { try deliver(transform(item, 0)) }
      return
    }
    let progress = Monitor(Progress<Output>())

    func take() -> (number: Int, item: Item)? {
      progress.wait {
        $0.failure != nil || $0.isExhausted || $0.taken - $0.delivered < threads * 2
      } then: {
        guard $0.failure == nil, !$0.isExhausted else { return nil }
        do {
          if let item = try next() {
            $0.taken += 1
            return ($0.taken - 1, item)
          }
        } catch {
          $0.waiting[$0.taken] = .failure(error)
        }
        $0.isExhausted = true
        return nil
      }
    }

    func deliverWhatIsReady() {
      func claim(_ state: inout Progress<Output>) -> Result<Output, any Error>? {
        guard !state.isDelivering, state.failure == nil else { return nil }
        let ready = state.waiting.removeValue(forKey: state.delivered)
        state.isDelivering = ready != nil
        return ready
      }
      while let ready = progress.update(claim) {
        let outcome = Result { try deliver(ready.get()) }
        progress.update {
          $0.isDelivering = false
          $0.delivered += 1
          if case .failure(let error) = outcome { $0.failure = error }
        }
      }
    }

    together(threads) { thread in
      while let (number, item) = take() {
        let result = Result { try transform(item, thread) }
        progress.update { $0.waiting[number] = result }
        deliverWhatIsReady()
      }
    }
    deliverWhatIsReady()
    if let failure = progress.value.failure { throw failure }
  }

  /// Runs `body` on `count` threads, this one included, and waits for them all.
  private static func together(_ count: Int, _ body: (Int) -> Void) {
    withoutActuallyEscaping(body) { body in
      // The threads reach the closure through a box that is emptied here, so that none outlives this call holding it.
      let shared = Monitor<((Int) -> Void)?>(body)
      let others = (1..<count).compactMap { thread in
        try? WorkerThread {
          riffle_use_huge_pages()
          shared.value?(thread)
        }
      }
      body(0)
      for other in others { other.join() }
      shared.update { $0 = nil }
    }
  }
}
