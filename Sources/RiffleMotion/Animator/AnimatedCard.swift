import RiffleCore

/// A loaded card and the changes that are under way on it.
struct AnimatedCard: Sendable {
  /// A number that moves on its own. Each kind of step has its own channels, so steps combine instead of clashing.
  enum Channel: Hashable, Sendable {
    /// The place in the pile: how many offsets back the card lies, and its scale there.
    case depth, depthScale
    /// Swipes, undos and the spring home.
    case swipeX, swipeY, swipeRotation
    case overlay(SwipeDirection)
    /// `animate` steps.
    case animated(MotionValues.Property)
    /// Zoom-fades: 0 is whole and 1 is gone.
    case vanish

    var restingValue: Double {
      switch self {
      case .depthScale, .animated(.scale), .animated(.scaleX), .animated(.scaleY), .animated(.opacity): 1
      default: 0
      }
    }
  }

  let id: Int
  var index: Int
  let traits: CardTraits
  let frame: Rect
  /// The side that is up before `flip`.
  var face: Face
  var flip: Flip?
  /// Whether a step has changed its looks, which it then keeps while it is off the canvas.
  var isAltered = false
  /// When it leaves the canvas.
  var exit = Double.infinity
  private var tweens: [Channel: Tween] = [:]

  init(_ entry: CardEntry, traits: CardTraits, frame: Rect) {
    id = entry.id
    index = entry.index
    self.traits = traits
    self.frame = frame
    face = traits.face
  }

  func value(_ channel: Channel, at time: Double) -> Double { tweens[channel]?.value(at: time) ?? channel.restingValue }

  func isMoving(_ channel: Channel, at time: Double) -> Bool {
    tweens[channel].map { !time.hasReached($0.timing.end) } ?? false
  }

  mutating func set(_ channel: Channel, to value: Double) {
    let still = Tween(from: value, to: value, timing: Timing(start: 0, duration: 0))
    tweens[channel] = value == channel.restingValue ? nil : still
  }

  /// Takes `channel` from its value at `now` to `target`. One that is already on its way there carries on.
  mutating func move(_ channel: Channel, to target: Double, _ timing: Timing, now: Double) {
    guard target != tweens[channel]?.to ?? channel.restingValue else { return }
    tweens[channel] = Tween(from: value(channel, at: now), to: target, timing: timing)
  }

  mutating func moveSwipe(to offset: Point, rotation: Double, _ timing: Timing) {
    move(.swipeX, to: offset.x, timing, now: timing.start)
    move(.swipeY, to: offset.y, timing, now: timing.start)
    move(.swipeRotation, to: rotation, timing, now: timing.start)
  }

  /// Takes the overlay for `direction` to 1 and every other to 0.
  mutating func showOverlay(_ direction: SwipeDirection?, _ timing: Timing) {
    for overlay in traits.overlays {
      move(.overlay(overlay), to: overlay == direction ? 1 : 0, timing, now: timing.start)
    }
  }

  /// Forgets its place in the pile and its swipe, and keeps its looks.
  mutating func leaveCanvas() {
    exit = .infinity
    for channel in [.depth, .depthScale, .swipeX, .swipeY, .swipeRotation] + traits.overlays.map(Channel.overlay) {
      tweens[channel] = nil
    }
  }

  func pose(at time: Double, stackOffset: Point) -> CardPose {
    func now(_ channel: Channel) -> Double { value(channel, at: time) }
    func animated(_ property: MotionValues.Property) -> Double { now(.animated(property)) }
    var pose = CardPose(source: traits.source, index: index, size: frame.size, home: frame.center)
    pose.center =
      pose.home + stackOffset * now(.depth) + Point(x: now(.swipeX) + animated(.x), y: now(.swipeY) + animated(.y))
    pose.scale = max(0, now(.depthScale)) * max(0, animated(.scale))
    (pose.scaleX, pose.scaleY) = (max(0, animated(.scaleX)), max(0, animated(.scaleY)))
    (pose.rotateX, pose.rotateY) = (animated(.rotateX), animated(.rotateY))
    pose.rotation = now(.swipeRotation) + animated(.rotate)
    pose.opacity = animated(.opacity).clamped(to: 0...1)
    pose.face = face
    for overlay in traits.overlays { pose.overlays[overlay] = now(.overlay(overlay)).clamped(to: 0...1) }
    pose.vanish(by: now(.vanish))
    flip?.apply(to: &pose, at: time)
    return pose
  }
}

extension CardPose {
  /// Applies a zoom-fade that has gone `progress` of the way.
  mutating func vanish(by progress: Double) {
    scale *= 1.0.moved(toward: MotionDefaults.vanishedScale, by: min(1, progress))
    opacity *= (1 - progress).clamped(to: 0...1)
  }
}
