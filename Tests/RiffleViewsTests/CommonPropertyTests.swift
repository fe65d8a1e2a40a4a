import RiffleViews
import Testing

struct CommonPropertyTests {
  private let common = Style.commonProperties.map { $0.name }

  /// Otherwise a view's keys would be applied in another order as soon as it had a rare one.
  @Test func theyAreInTheOrderOfAll() { #expect(Style.properties.map { $0.name }.filter(common.contains) == common) }

  @Test func noOtherHasAFieldToCheck() {
    #expect(Style.properties.filter { $0.fieldCheck != nil && !common.contains($0.name) }.map { $0.name } == [])
  }
}
