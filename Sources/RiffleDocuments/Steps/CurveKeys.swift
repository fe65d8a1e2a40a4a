import RiffleCore
import RiffleMotion
import RiffleSyntax

extension Reader<Curve> {
  /// A name, the four numbers of a Bézier, or `{spring: damping}`.
  static let curve = named("curve") { forms }

  private static let forms = either(scalar: names.reader, list: bezier, mapping: spring.reader(from: .easeInOut))

  private static let names = Scalar<Curve>.oneOf([
    ("linear", .linear), ("easeIn", .easeIn), ("easeOut", .easeOut), ("easeInOut", .easeInOut), ("ease-in", .easeIn),
    ("ease-out", .easeOut), ("ease-in-out", .easeInOut), ("ease", .bezier(x1: 0.25, y1: 0.1, x2: 0.25, y2: 1)),
  ])

  private static let controlPoints = Scalar.number(-100...100).reader.list(count: 4...4, like: "[x1, y1, x2, y2]")

  private static let bezier: Reader = controlPoints.map {
    guard (0...1).contains($0[0]), (0...1).contains($0[2]) else {
      throw RiffleError.input(
        "the curve's x1 and x2 are \($0[0].plain) and \($0[2].plain)", remedy: "keep both within 0 to 1")
    }
    return .bezier(x1: $0[0], y1: $0[1], x2: $0[2], y2: $0[3])
  }

  private static let spring = KeyTable<Curve>(
    "a curve", required: ["spring"],
    [Key("spring", "The damping: 1 settles with no bounce.", Scalar.damping.reader) { $0 = .spring(damping: $1) }])
}
