import RiffleCore
import RiffleDocuments
import Testing

@Suite struct ExpressionTests {
  private static let row = """
    [{"name": "Ada Lovelace", "cost": "007", "price": "1234.5", "none": "", "tags": ["a", "b", "c"], "Cost (mana)": 3,
      "author": {"name": "Bo"}, "day": "2026-03-02T23:30:00-08:00", "name_fr": "Adèle", "lang": "fr", "kind": "fire",
      "code": "{{= 1 + 1}}", "slashed": "03/04/2026"}]
    """

  private func sample(_ text: String, data: String = "d.json") -> Sample {
    Sample(
      "data: \(data)\nvars: {colors: {fire: red}}\ncard:\n  content:\n    text: |-\n      \(text)",
      files: ["d.json": Self.row])
  }

  @Test(arguments: [
    ("1 + 2 * 3", "7"), ("(1 + 2) * 3", "9"), ("7 / 2", "3.5"), ("7 % 3", "1"), ("-2 - -3", "1"), ("0.1 + 0.2", "0.3"),
    ("cost", "007"), ("cost + 1", "8"), ("cost == 7", "true"), ("cost == '7'", "false"), ("cost ~ 1", "0071"),
    ("cost < 10", "true"), ("'b' > 'a'", "true"), ("not none and cost", "true"), ("none or false", "false"),
    ("cost > 5 ? 'dear' : 'cheap'", "dear"), ("none ?? 'x'", "x"), ("absent ?? 'x'", "x"), ("0 ?? 'x'", "0"),
    ("`Cost (mana)` * 2", "6"), ("author.name", "Bo"), ("tags[1]", "b"), ("tags[9] ?? '-'", "-"),
    ("colors[kind]", "red"), ("colors['air'] ?? 'gray'", "gray"), ("column('name_' ~ lang)", "Adèle"),
    ("upper(name)", "ADA LOVELACE"), ("lower(name)", "ada lovelace"), ("title('the mcCoy way')", "The McCoy Way"),
    ("trim(' a ')", "a"), ("truncate('one two three', 10)", "one two…"), ("truncate(name, 12)", "Ada Lovelace"),
    ("replace(name, 'a', 'o')", "Ado Loveloce"), ("words('It’s a dog - really')", "4"),
    ("slug('Crème brûlée!')", "creme-brulee"),
    ("join(split('a; b', ';'), '+')", "a+b"), ("length(tags)", "3"), ("length(name)", "12"),
    ("contains(tags, 'b')", "true"),
    ("contains(name, 'x')", "false"), ("take(tags, 2)", "a, b"), ("range(3)", "0, 1, 2"), ("[1, 'a']", "1, a"),
    ("round(1.005, 2)", "1.01"), ("round(2.5)", "3"), ("floor(-1.5)", "-2"), ("ceil(1.1)", "2"), ("min(3, cost)", "3"),
    ("max([1, 9, 4])", "9"), ("pad($row, 3) ~ '/' ~ $rows", "001/1"), ("number(price, '#,##0.00', 'de')", "1.234,50"),
    ("number(price, '#,##0')", "1,235"), ("date(day, 'd MMMM y')", "2 March 2026"),
    ("date(day, 'EEEE d MMMM y', 'fr')", "lundi 2 mars 2026"), ("date('Mar 2nd, 2026', 'y-MM-dd')", "2026-03-02"),
    ("day > '2026-01-01'", "true"), ("code", "{{= 1 + 1}}"), ("'}}'", "}}"),
  ])
  func evaluates(expression: String, expected: String) throws {
    #expect(try sample("{{= \(expression)}}").view().text?.string == expected)
  }

  @Test(arguments: [
    ("{{= name * 2}}", "\"Ada Lovelace\" is not a number"), ("{{= cost / 0}}", "divided by zero"),
    ("{{= nmae}}", "did you mean name?"), ("{{= uper(name)}}", "did you mean \"upper\"?"),
    ("{{= 1 +}}", "at character 4"), ("{{= a && b}}", "write `and`"), ("{{= colors[name]}}", "colors has no"),
    ("{{name | upcase}}", "{{= upper(name)}}"), ("{{= name | truncate(20)}}", "{{= truncate(name, 20)}}"),
    ("{{none | {{name}}}}", "{{= none ?? name}}"), ("{{= date(day, 'YYYY-MM-DD')}}", "use y for the year"),
    ("{{day | date: \"%b %d\"}}", "date(day, 'd MMMM y')"), ("{{= date(slashed)}}", "data.dates"),
    ("{{= date(day, 'd', 'xx')}}", "no locale"), ("{{= range(99999999)}}", "past the limit"),
  ])
  func saysWhatIsWrong(text: String, message: String) { sample(text).expectError(message, "s.yaml:6:") }

  @Test func anErrorNamesItsRowAndCostsNoOther() throws {
    let sample = Sample(view: "{text: '{{= n * 2}}'}", data: "n\n1\nx\n3\n")
    #expect(try sample.texts() == ["2", "!3", "6"])
    sample.expectError("s.yaml:3:19", "row 2", "d.csv:3")
  }

  @Test func theSceneSaysWhetherTheDayComesFirst() throws {
    #expect(try sample("{{= date(slashed)}}", data: "{file: d.json, dates: dmy}").texts() == ["3 April 2026"])
    #expect(try sample("{{= date(slashed)}}", data: "{file: d.json, dates: mdy}").texts() == ["4 March 2026"])
  }

  @Test func aFilterThatWasAFallbackIsAWarning() throws {
    let warnings = try sample("{{day | date}}").document().warnings
    #expect(
      warnings.map(\.severity) == [.warning] && warnings[0].remedy?.contains("{{= date(day, 'd MMMM y')}}") == true)
  }

  @Test func aPointThatMayMarkThousandsIsNotGuessed() throws {
    let sample = Sample(view: "{text: '{{= n * 2}}'}", data: "n;m\n1,5;a\n1.234;b\n0.125;c\n1.25;d\n")
    #expect(try sample.texts() == ["3", "!3", "0.25", "2.5"])
    sample.expectError("may mark thousands")
  }

  @Test func aValueInsideAnSVGStaysText() throws {
    let view = "{image: 'data:image/svg+xml,<svg><text>{{t}}</text></svg>'}"
    let source = try Sample(view: view, data: "t\n<g/> & 5%3C\n").view().image?.source
    #expect(source == "data:image/svg+xml,<svg><text>&#60;g/&#62; &#38; 5%253C</text></svg>")
  }

  @Test func doublingThroughLetsIsRefused() {
    let lets = (1...60).map { "  a\($0): '{{= a\($0 - 1) ~ a\($0 - 1)}}'" }.joined(separator: "\n")
    let errors = Sample("data: [{a0: xx}]\nlet:\n\(lets)\ncard: {content: {text: '{{a60}}'}}").errors
    #expect(errors.first?.message.contains("past the limit") == true)
  }
}
