import RiffleCore
import RiffleTemplates
import TestSupport
import Testing

struct InitCommandTests {
  let scratch: Scratch

  init() throws { scratch = try Scratch() }

  @Test func withNoArgumentsItListsTheTemplates() throws {
    let run = try scratch.riffle("init")
    #expect(run.status == 0)
    #expect(run.output.split(separator: "\n").map { String($0.prefix { $0 != " " }) } == Template.all.map(\.name))
    #expect(try scratch.entries().isEmpty)
  }

  @Test func whatItSaysToRunNextWorks() throws {
    let run = try scratch.riffle("init", "product")
    #expect(run.output == "product/scene.yaml\n")
    #expect(run.errors.contains("riffle render product\n"))
    #expect(try scratch.riffle("render", "product", "--strict", "--scale", "0.1").status == 0)
  }

  @Test func anAwkwardFolderIsQuotedForTheShell() throws {
    let run = try scratch.riffle("init", "swipe", "owl's deck/one")
    #expect(run.errors.contains(#"riffle render 'owl'\''s deck/one' --format webp"#))
    #expect(try scratch.entries("owl's deck/one").contains("worlds.csv"))
  }

  @Test func nothingIsOverwritten() throws {
    try scratch.write("mine", to: "shop/star.svg")
    let run = try scratch.riffle("init", "product", "shop")
    #expect(run.status == 2)
    #expect(run.errors.contains(#""shop/star.svg" already exists"#))
    #expect(try scratch.entries("shop") == ["star.svg"])
    #expect(try scratch.riffle("init", "product", "shop/star.svg").status == 2)
    #expect(try scratch.text("shop/star.svg") == "mine")
  }

  @Test func aMisspeltNameGetsASuggestion() throws {
    let run = try scratch.riffle("init", "flashcards")
    #expect(run.status == 2)
    #expect(run.errors.contains(#"did you mean "flashcard"?"#))
  }
}
