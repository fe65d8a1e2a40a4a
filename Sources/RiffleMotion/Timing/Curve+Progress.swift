import Glibc

extension Curve {
  /// The progress once `fraction` of the time has passed. It may leave 0 to 1 on the way, but ends at exactly 1.
  package func progress(at fraction: Double) -> Double {
    guard fraction > 0 else { return 0 }
    guard fraction < 1 else { return 1 }
    let value =
      switch self {
      case .bezier(let x1, let y1, let x2, let y2): Self.bezier(x1, y1, x2, y2, at: fraction)
      case .spring(let damping): Self.spring(damping, at: fraction)
      }
    // Without the last bits' noise, half way is exactly 0.5, which is where a flip changes face.
    return (value * 1e12).rounded() / 1e12
  }

  /// A spring's natural frequency times its duration, chosen so that it ends within a thousandth of its target.
  package static func springPhase(damping: Double) -> Double {
    damping < 1 ? log(1000 * damping / (1 - damping * damping).squareRoot()) / damping : 9.23341
  }

  private static func spring(_ damping: Double, at fraction: Double) -> Double {
    let phase = springPhase(damping: damping) * fraction
    guard damping < 1 else { return 1 - exp(-phase) * (1 + phase) }
    let damped = (1 - damping * damping).squareRoot()
    return 1 - exp(-damping * phase) * (cos(damped * phase) + damping / damped * sin(damped * phase))
  }

  private static func bezier(_ x1: Double, _ y1: Double, _ x2: Double, _ y2: Double, at x: Double) -> Double {
    if x1 == y1, x2 == y2 { return x }
    func cubic(_ first: Double, _ second: Double, _ s: Double) -> Double {
      3 * (1 - s) * s * ((1 - s) * first + s * second) + s * s * s
    }
    // Bisection, because Newton's method stalls where the curve is upright.
    var (low, high) = (0.0, 1.0)
    for _ in 0..<48 {
      let middle = (low + high) / 2
      if cubic(x1, x2, middle) < x { low = middle } else { high = middle }
    }
    return cubic(y1, y2, (low + high) / 2)
  }
}
