import RiffleImages

extension Card {
  /// What the user should hear of the card's own pictures, and of effects that cannot reach the canvas.
  func remarksOnPaint(over canvas: View, pictures: PictureLoader) throws -> [Diagnostic] {
    var remarks = try style.appearance.remarksOnPictures(pictures)
    for index in remarks.indices { remarks[index].location = location }
    guard background.isEmpty, !canvas.appearance.background.isEmpty || canvas.content != .box([]) else {
      return remarks
    }
    return remarks
      + [content, back].compactMap { $0?.firstOnBareCard }.map { view in
        Diagnostic(
          .note, "backdropFilter and mixBlendMode see only what is on their own card, and not the canvas",
          remedy: "give the card or its content the background, or make the view a child of the canvas",
          at: view.location)
      }
  }
}

extension View {
  /// The first view in the tree that reads its backdrop, with no background of an ancestor under it.
  fileprivate var firstOnBareCard: View? {
    let looks = appearance
    if !looks.values.isEmpty, !looks.backdropFilters.isEmpty || looks.blendMode != .normal { return self }
    return looks.background.isEmpty ? children.compactMap(\.firstOnBareCard).first : nil
  }
}
