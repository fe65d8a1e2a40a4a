/// When a baseline is written.
@nonexhaustive
public enum RecordMode: String, Sendable, CaseIterable {
  /// Not at all: a snapshot with no baseline fails.
  case never
  /// Only where there is none.
  case missing
  /// Where there is none, or the snapshot fails against it.
  case failed
  /// Wherever anything differs, even within the tolerance or only in the stored layout, fonts or libraries.
  case all
}
