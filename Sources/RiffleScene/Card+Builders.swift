import RiffleCore
import RiffleMotion
import RiffleViews

extension Card {
  /// Creates a card from closures that build its views.
  ///
  /// ```swift
  /// Card(width: 600, height: 840, borderRadius: 36, footerHeight: 200) {
  ///   Image("otter.jpg")
  /// } footer: {
  ///   Text("Otter, 4").fontSize(48).padding(40)
  /// } back: {
  ///   View().background(Color(hex: 0xEC4899))
  /// }
  /// ```
  ///
  /// A closure's only view fills its slot, and several make a column that does. With none, the slot is empty.
  public init(
    width: Double? = nil, height: Double? = nil, background: Color? = nil, border: Border? = nil,
    borderRadius: Corners = 0, shadow: Shadow? = nil, footerHeight: Length = 100,
    @ViewBuilder content: () -> [View], @ViewBuilder footer: () -> [View] = { [View]() },
    @ViewBuilder back: () -> [View] = { [View]() }
  ) {
    self.init(width: width, height: height)
    self.background = background.map { [.color($0)] } ?? []
    self.border = border
    self.borderRadius = borderRadius
    self.shadows = shadow.map { [$0] } ?? []
    self.footerHeight = footerHeight
    self.content = Self.slot(content())
    self.footer = Self.slot(footer())
    self.back = Self.slot(back())
  }

  /// The same card, with a view that fades in as it goes in `direction`.
  public func withOverlay(_ direction: SwipeDirection, @ViewBuilder content: () -> [View]) -> Card {
    var card = self
    card.setOverlay(Self.slot(content()), forDirection: direction)
    return card
  }

  private static func slot(_ views: [View]) -> View? { views.count > 1 ? View(.box(views)) : views.first }
}
