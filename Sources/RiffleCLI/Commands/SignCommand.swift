import Glibc
import RiffleCore
import RiffleServer
import RiffleSystem

extension Option {
  fileprivate static let expires = Option(
    "expires", value: "TIME", help: "How long the URL works, such as 90s, 12h or 30d (default: for ever)")
}

extension Command {
  static let sign = Command(
    name: "sign", summary: "Sign template URLs with RIFFLE_SIGNING_KEY", operands: ["URL..."],
    options: [.set, .expires],
    examples: ["riffle sign https://cards.example.com/v1/templates/post.png --set 'title=Q&A: 100% Swift'"]
  ) { arguments in
    guard let key = Environment["RIFFLE_SIGNING_KEY"] else {
      throw RiffleError.input("there is no key to sign with", remedy: "set RIFFLE_SIGNING_KEY to the server's key")
    }
    let values = try arguments.placeholderValues().sorted(by: <).map { (name: $0.key, value: $0.value) }
    let expiry = try arguments.duration(.expires, in: 0...1e9).map { time(nil) + Int(saturating: $0.rounded(.up)) }
    for url in arguments.operands { try Console.print(URLSigner(key: key).sign(url, values: values, expiry: expiry)) }
    return .success
  }
}
