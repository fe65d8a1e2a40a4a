import RiffleCore

extension Step {
  /// Moves, scales, turns or fades every view whose `id` is `view`, in 0.7 s. The layout does not change.
  ///
  /// With `cards`, only the views on those cards move. Each view starts `stagger` seconds after the one before. A value
  /// that is only in `from` ends as it is now. The first `from` of a value also holds before its step begins.
  public static func animate(
    view: String, cards: CardSelection? = nil, from: MotionValues = MotionValues(), to: MotionValues = MotionValues(),
    stagger: Double = 0, duration: Double? = nil, curve: Curve? = nil
  ) -> Step {
    let action = AnimateViewStep(id: view, cards: cards, from: from, to: to, stagger: stagger)
    return Step(action, duration: duration, curve: curve)
  }
}

/// Moves, scales, turns or fades the views that have an `id`.
package struct AnimateViewStep: StepAction {
  let id: String
  let cards: CardSelection?
  let from: MotionValues
  let to: MotionValues
  let stagger: Double

  package init(id: String, cards: CardSelection?, from: MotionValues, to: MotionValues, stagger: Double) {
    (self.id, self.cards, self.from, self.to, self.stagger) = (id, cards, from, to, stagger)
  }

  private var properties: [MotionValues.Property] {
    MotionValues.Property.allCases.filter { from[$0] != nil || to[$0] != nil }
  }

  package func start(_ step: Step, on animator: inout Animator, lead: Int?) throws {
    try validate()
    let owners = try owners(on: &animator)
    let total = owners.reduce(0) { $0 + $1.count }
    let differs = stagger > 0 || from.hasSpread || to.hasSpread
    var first = 0
    for (owner, count) in owners {
      var all = animator.tracks.views(on: owner)
      animator.tracks.views[owner] = nil
      var views = all.removeValue(forKey: id) ?? [[:]]
      if differs, views.count <= count {
        views += repeatElement(views[views.count - 1], count: count + 1 - views.count)
      }
      for occurrence in views.indices {
        // Views that are not there yet go along with the last one that is.
        let place = min(first + min(occurrence, max(0, count - 1)), max(0, total - 1))
        let timing = animator.timing(
          step.duration ?? MotionDefaults.animateDuration, step.resolvedCurve, delay: Double(place) * stagger)
        try add(to: &views[occurrence], share: Double(share: place, of: total), timing)
      }
      animator.tracks.viewChangeCount += views.count * properties.count
      all[id] = views
      animator.tracks.views[owner] = all
      first += count
    }
  }

  private func validate() throws {
    try from.validate()
    try to.validate()
    try AllowedRange.notNegative.check(stagger, "stagger")
    guard let stray = properties.first(where: { !$0.appliesToViews }) else { return }
    throw RiffleError.input(
      "\(stray) applies to cards, and not to the view \(id.quoted)", remedy: "use x, y, scale, rotate or opacity")
  }

  private func add(to view: inout Tracks.View, share: Double, _ timing: Timing) throws {
    for property in properties {
      let ends = [from, to].map { $0[property].map { SIMD4($0.value(share: share), 0, 0, 0) } }
      guard view[property, default: Tracks.blank(property)].add(from: ends[0], to: ends[1], timing) else {
        throw RiffleError.input(
          "two steps animate \"\(property)\" of the view \(id.quoted) at once", remedy: "run them one after the other")
      }
    }
  }

  /// Whatever the step reaches, in order, with the number of its views that count as targets.
  private func owners(on animator: inout Animator) throws -> [(owner: Tracks.Owner, count: Int)] {
    var ids: [(owner: Tracks.Owner, counts: [String: Int])] = cards == nil ? [(.canvas, try animator.viewIDs(nil))] : []
    for index in try animator.indices(of: cards ?? .all) {
      let entry = try animator.order.entry(atIndex: index)
      let traits = try animator.state.pile.first { $0.id == entry.id }?.traits ?? animator.load(entry.index, entry.id)
      ids.append((.card(entry.id), try animator.viewIDs(traits.source)))
    }
    var owners = ids.map { (owner: $0.owner, count: $0.counts[id, default: 0]) }
    if owners.allSatisfy({ $0.count == 0 }) {
      let known = Set(ids.flatMap(\.counts.keys)).sorted()
      // A card that is leaving, or one that is not loaded yet, may have the view.
      let isSure = cards != nil || animator.order.count <= animator.state.pile.count
      let place = cards != nil ? "on these cards " : isSure ? "" : "on the canvas or the loaded cards "
      animator.warn(
        "no view \(place)has the id \(id.quoted)" + (isSure ? ", so this step is not seen" : ""),
        remedy: known.isEmpty ? "give the view an `id`" : id.suggestion(from: known),
        severity: isSure ? .warning : .note)
    }
    guard cards == nil else { return owners }
    // Cards that are off the canvas keep the change for when they appear. The tracks that they share come last,
    // because a card starts with a copy of them.
    let absent = Set(animator.tracks.views.keys).subtracting(owners.map(\.owner) + [.otherCards])
    owners += (Array(absent) + [.otherCards]).map { ($0, 0) }
    return owners
  }
}
