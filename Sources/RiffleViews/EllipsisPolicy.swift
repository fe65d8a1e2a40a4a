/// What comes of a text that is cut short with an ellipsis.
@nonexhaustive
public enum EllipsisPolicy: Sendable, Hashable {
  /// It is drawn, and nothing is said.
  case allow
  /// It is drawn, with a note. The commands do this.
  case note
  /// It is an error, as with `--no-ellipsis`.
  case refuse
}
