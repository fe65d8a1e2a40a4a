import RiffleSystem

extension MemoryBudget {
  /// Room for an answer until its client has read it. It throws a 429 if there is none.
  func roomForAnswer(of bytes: Int) throws -> Reservation {
    guard let room = reserveNow(bytes, for: .answers, share: min(192_000_000, total / 4)) else {
      throw Problem.busy("the server is holding as many unread answers as it can")
    }
    return room
  }

  /// Room for a request's body, which has grown to `bytes` and may be up to `largest`. It throws a 429 if there is none.
  func roomForBody(of bytes: Int, largest: Int, replacing earlier: Reservation?) throws -> Reservation {
    let share = min(max(64 << 20, 4 * largest), total / 8)
    guard let room = reserveNow(bytes, for: .bodies, share: share, replacing: earlier) else {
      throw Problem.busy("the server is holding as many large requests as it can")
    }
    return room
  }
}
