import RiffleCore

/// One way to put a deck's cards on pages: on paper, or edge to edge for a virtual table. Lengths are points.
package struct PageLayout: Sendable, Hashable {
  package enum Paper: Sendable, Hashable {
    case inches(Size)
    case points(Size)
  }

  /// Where the backs go.
  package enum Backs: String, Sendable, CaseIterable {
    case none
    /// On the page after their fronts, placed so that they meet them when both sides of the paper are printed.
    case duplex
    /// On pages of their own, each in the same place as its front.
    case separate
  }

  /// The edge of the paper that a duplex printer turns it about.
  package enum Flip: String, Sendable, CaseIterable {
    case long, short
  }

  /// With none, a page is just large enough for its columns and rows.
  package var paper: Paper?
  package var isLandscape = false
  /// The least room between the cards and the page's edge. The default is 5 mm on paper, and otherwise none.
  package var margin: Double?
  package var gap = 0.0
  package var columns: Int?
  package var rows: Int?
  package var hasMarks = false
  package var keepsBleed = false
  package var backs = Backs.none
  package var flip = Flip.long
  /// The most pixels along a side of a page's picture.
  package var maxSide: Int?
  package var location: FileLocation?

  package init() {}
}
