# One case a line. `view` is a text view in Inter at 24 on 30 points; `css` and `html` are for Chromium alone.
# `fonts` names what make_font_folders.py writes.
uppercase: {view: {text: "Straße, café & co", textTransform: uppercase}}
uppercase-turkish: {view: {text: "istanbul ılık", lang: tr, textTransform: uppercase}}
uppercase-greek: {view: {text: "Καλημέρα κόσμε", lang: el, textTransform: uppercase}}
lowercase: {view: {text: "ΟΔΟΣ ÉTÉ LOUD", textTransform: lowercase}}
capitalize: {view: {text: "don't re-do (the) 3rd <b>wo</b>rd élan_x", markup: true, textTransform: capitalize}}
underline: {view: {text: "Typography jig", fontSize: 40, lineHeight: 60px, textDecoration: underline}}
underline-styled: {view: {text: "Two lines of words, with a gap", textDecoration: underline red 4px, textUnderlineOffset: 6, whiteSpace: normal, lineHeight: 44px}}
underline-no-skip: {view: {text: "gypsy jig", fontSize: 40, textDecorationLine: underline, textDecorationSkipInk: none, lineHeight: 60px}}
overline-through: {view: {text: "Was $49.00", fontSize: 40, lineHeight: 60px, textDecoration: overline line-through, textDecorationColor: red}}
double: {view: {text: "Double line", fontSize: 40, lineHeight: 60px, textDecoration: underline double blue}}
dashed: {view: {text: "Dashed line", fontSize: 40, lineHeight: 60px, textDecoration: underline dashed}}
dotted: {view: {text: "Dotted line", fontSize: 50, lineHeight: 60px, textDecoration: underline, textDecorationStyle: dotted}}
wavy: {view: {text: "Wavelet line", fontSize: 40, lineHeight: 60px, textDecoration: underline wavy red, textDecorationThickness: 3}}
balance-two: {view: {text: "A title that leaves one word over", textWrap: balance}}
balance-three: {view: {text: "How we made the rendering of link previews ten times as fast", textWrap: balance, textAlign: center}}
balance-four: {view: {text: "It is an extraordinarily long way to go for a cup of tea and a biscuit in the rain", textWrap: balance}}
pretty: {view: {text: "The last line of this short paragraph would be one word", fontSize: 22, textWrap: pretty}}
pretty-four: {view: {text: "We hold that no line of a well set text should be left with just one small word on it at its very end", fontSize: 20, textWrap: pretty}}
space-normal: {view: {text: "  one   two\n three <b> four </b> five<br>  six", markup: true, whiteSpace: normal}}
space-pre-line: {view: {text: "  one   two  \n   three", whiteSpace: pre-line}}
space-pre: {view: {text: "a\tb\tc  \nlong\td", whiteSpace: pre, tabSize: 6, textAlign: right}}
space-break-spaces: {view: {text: "some words that wrap       here", whiteSpace: break-spaces, textAlign: right}}
nowrap-ellipsis: {view: {text: "This line is far too long\nfor its box", whiteSpace: nowrap, textOverflow: ellipsis}, css: "overflow: hidden"}
text-wrap-nowrap: {view: {text: "This line is far too long for its box\nand so is this second line of it", textWrap: nowrap, textOverflow: ellipsis}, css: "overflow: hidden"}
line-clamp: {view: {text: "Draw three cards and gain two coins. At the end of this turn you lose.", whiteSpace: normal, WebkitLineClamp: 2, WebkitBoxOrient: vertical}, css: "display: -webkit-box; overflow: hidden"}
overflow-wrap: {view: {text: "Donaudampfschifffahrtsgesellschaft", wordBreak: normal, overflowWrap: anywhere}}
line-height-length: {view: {text: 'Small <span size="40">big</span><br>next', markup: true, lineHeight: 45px}, html: 'Small <span style="font-size: 40px">big</span><br>next'}
line-height-normal: {view: {text: "One\nTwo\nThree", fontFamily: Noto Serif, lineHeight: normal}}
word-spacing: {view: {text: "wide gaps\_between all the words", wordSpacing: 18}}
rtl: {view: {text: "Riffle הוא הכלי החדש!", direction: rtl}, css: "font-family: Inter, Noto Sans Hebrew"}
ltr: {view: {text: "שלום means hello!", direction: ltr}, css: "font-family: Inter, Noto Sans Hebrew"}
features: {view: {text: "Illegal 1469 a -> b", fontSize: 32, fontFeatureSettings: "'ss02', 'cv11' on, 'calt' 0"}}
numeric: {view: {text: "1111 1/2\n1000", fontSize: 32, fontVariantNumeric: tabular-nums slashed-zero}}
webkit-stroke: {view: {text: "Hollow", fontSize: 80, lineHeight: 100px, fontWeight: 700, WebkitTextStroke: 3px, color: navy, WebkitTextFillColor: transparent}}
paint-order: {view: {text: "Under", fontSize: 80, lineHeight: 100px, fontWeight: 700, WebkitTextStrokeWidth: 8px, WebkitTextStrokeColor: red, color: gold, paintOrder: stroke fill}}
tags: {view: {text: '<strong>Bold</strong> <em>it</em> <code>x = 1</code> <span family="Noto Serif">serif</span>', markup: true}, html: '<strong>Bold</strong> <em>it</em> <code>x = 1</code> <span style="font-family: Noto Serif">serif</span>'}
scripts: {view: {text: "H<sub>2</sub>O and e<sup>x<sup>2</sup></sup><br>next", markup: true}}
entities: {view: {text: "&copy; A&mdash;B &hellip; &eacute;&rarr;&frac12; &LeftArrow; &nope; &amp;lt;", markup: true}}
arabic-line-break: {view: {text: "محمد علي\nمهندس", fontSize: 40, lineHeight: 60px, fontFamily: Noto Sans Arabic}, css: "direction: rtl"}
khmer: {view: {text: ថ្ងៃនេះអាកាសធាតុល្អណាស់ពួកយើងបានទៅដើរលេងនៅសួនច្បារជិតផ្ទះ, lang: km, lineHeight: 40px, fontFamily: Noto Sans Khmer}}
lao: {view: {text: ມື້ນີ້ອາກາດດີຫຼາຍພວກເຮົາຈຶ່ງອອກໄປຍ່າງຫຼິ້ນຢູ່ສວນສາທາລະນະໃກ້ເຮືອນ, lang: lo, width: 240, lineHeight: 40px, fontFamily: Noto Sans Lao}}
myanmar: {view: {text: ယနေ့ရာသီဥတုကောင်းသောကြောင့်ကျွန်တော်တို့ပန်းခြံသို့လမ်းလျှောက်ထွက်ခဲ့ကြသည်, lang: my, lineHeight: 40px, fontFamily: Noto Sans Myanmar}}
clear-shadow: {view: {text: 'Clear <span color="#0000ff33">Faint</span>', markup: true, fontSize: 50, lineHeight: 60px, color: transparent, textShadow: 4px 4px 0 red}, html: 'Clear <span style="color: #0000ff33">Faint</span>'}
mixed-clamp: {view: {text: "Read <b>שלום עולם</b> and 日本語のテキスト with <i>more words</i> than fit here", markup: true, lang: ja, whiteSpace: normal, WebkitLineClamp: 2, WebkitBoxOrient: vertical}, css: "display: -webkit-box; overflow: hidden; font-family: Inter, Noto Sans Hebrew, Noto Sans CJK JP"}
font-subsets: {view: {text: "AVATAR Łódź Привет\ncafe\u0301 Zoe\u0308", fontFamily: Shard, fontSize: 28}, fonts: [subsets]}
font-names: {view: {text: 'Four <span weight="500">Five</span> <span weight="900">Nine</span>', markup: true, fontFamily: Brand}, html: 'Four <span style="font-weight: 500">Five</span> <span style="font-weight: 900">Nine</span>', fonts: [names]}
font-default-name: {view: {text: 'Four <span weight="600">Six</span>', markup: true, fontFamily: Thorn}, html: 'Four <span style="font-weight: 600">Six</span>', fonts: [names]}
font-thin: {view: {text: 'One <span weight="200">Two</span>', markup: true, fontFamily: Old, fontWeight: 100}, html: 'One <span style="font-weight: 200">Two</span>', fonts: [names]}
font-beside-installed: {view: {text: "Still the installed Inter"}, fonts: [names]}
font-described: {view: {text: "Plain <b><i>Both</i></b>", markup: true, fontFamily: Given}, fonts: [{file: names/Brand.ttf, family: Given, weight: bold, style: italic}, {file: names/BrandMedium.ttf, family: Given, weight: 400}]}
font-axes: {view: {text: 'I<b>I</b><span weight="900">I</span>', markup: true, fontFamily: Bars, fontSize: 80, lineHeight: 100px, fontVariationSettings: "'YTUC' 50"}, html: 'I<b>I</b><span style="font-weight: 900">I</span>', fonts: [axes]}
font-held: {view: {text: II, fontFamily: Held, fontSize: 80, lineHeight: 100px}, fonts: [{file: axes/variable.ttf, family: Held, weight: 550}]}
paint-gradients: {view: {text: "abcde\nfghij", fontFamily: Paints, fontSize: 60, lineHeight: 60px, color: purple}, fonts: [paints]}
paint-transforms: {view: {text: "klmno\npqrs", fontFamily: Paints, fontSize: 60, lineHeight: 60px}, fonts: [paints]}
paint-composites: {view: {text: "tuvwx\nyz", fontFamily: Paints, fontSize: 60, lineHeight: 60px, fontVariationSettings: "'MOVE' 50"}, fonts: [paints]}
