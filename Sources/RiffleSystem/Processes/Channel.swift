import Glibc

/// One end of a socket between two processes of the same program. It carries whole arrays of plain values.
package final class Channel: Sendable {
  private let socket: Int32

  init(owning socket: Int32) { self.socket = socket }

  deinit { close(socket) }

  package var isClosed: Bool { wait(for: 0, milliseconds: 0) }

  /// Returns once the other end is closed.
  func waitUntilClosed() { while !wait(for: 0, milliseconds: -1) {} }

  /// False if the other end is closed.
  package func send(_ values: [some BitwiseCopyable]) -> Bool {
    withUnsafeBytes(of: values.count, write) && values.withUnsafeBytes(write)
  }

  /// The next array, of the type that it was sent as. Nil if the other end is closed.
  package func receive<Value: BitwiseCopyable>(_: Value.Type, cancellation: Cancellation? = nil) throws -> [Value]? {
    var count = 0
    guard try withUnsafeMutableBytes(of: &count, { try fill($0, cancellation: cancellation) }),
      (0..<1 << 31).contains(count)
    else { return nil }
    let values = try [Value](unsafeUninitializedCapacity: count) { buffer, filled in
      let bytes = UnsafeMutableRawBufferPointer(start: buffer.baseAddress, count: count * MemoryLayout<Value>.stride)
      if try fill(bytes, cancellation: cancellation) { filled = count }
    }
    return values.count == count ? values : nil
  }

  private func write(_ bytes: UnsafeRawBufferPointer) -> Bool {
    var done = 0
    while let start = bytes.baseAddress, done < bytes.count {
      let count = Glibc.send(socket, start + done, bytes.count - done, Int32(MSG_NOSIGNAL))
      if count < 0, errno != EINTR { return false }
      done += max(0, count)
    }
    return true
  }

  private func fill(_ bytes: UnsafeMutableRawBufferPointer, cancellation: Cancellation?) throws -> Bool {
    var done = 0
    while let start = bytes.baseAddress, done < bytes.count {
      while !wait(for: POLLIN, milliseconds: cancellation == nil ? -1 : 20) { try cancellation?.check() }
      let count = read(socket, start + done, bytes.count - done)
      if count == 0 || count < 0 && errno != EINTR { return false }
      done += max(0, count)
    }
    return true
  }

  /// A closed socket ends any wait, whatever the `events`.
  private func wait(for events: Int32, milliseconds: Int32) -> Bool {
    var request = pollfd(fd: socket, events: Int16(events), revents: 0)
    return poll(&request, 1, milliseconds) > 0
  }
}
