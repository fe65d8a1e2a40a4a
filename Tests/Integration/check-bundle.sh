#!/usr/bin/env bash
# Records baselines with this machine's libraries, and has the bundle verify them in a bare system, as nobody. Needs root.
# Usage: check-bundle.sh RIFFLE BUNDLE ROOT, where `debootstrap --variant=minbase trixie ROOT` made ROOT.
set -euo pipefail
riffle=$(realpath "$1")
root=$(realpath "$3")
samples=$(realpath "$(dirname "$0")/../RiffleTests/Fixtures/SVG")
place=$(mktemp -d "$root/tmp/a & b.XXXX")
inside=${place#"$root"}
server=
trap '[[ -z $server ]] || kill "$server"; rm -rf "$place"' EXIT
chmod 755 "$place"
tar --extract --file="$2" --strip-components=1 --directory="$place"

mkdir -p "$place/scenes/pictures"
cd "$place/scenes"
for template in "$samples"/../../../../Resources/Templates/*/; do
  "$riffle" init "$(basename "$template")" "$(basename "$template")" >/dev/null 2>&1
done
# These need the libraries that are loaded on first use, and gdk-pixbuf's modules.
cp "$samples"/*.svg pictures
for format in png gif bmp ico; do convert -size 32x32 gradient:red-blue "pictures/a.$format"; done
avifenc pictures/a.png pictures/a.avif >/dev/null
echo "<svg xmlns='http://www.w3.org/2000/svg' width='32' height='32'><image width='32' height='32'
  href='data:image/gif;base64,$(base64 -w0 pictures/a.gif)'/></svg>" >pictures/gif.svg
rows=$(cd pictures && printf '{file: %s}, ' *)
echo "{canvas: {width: 160, height: 120}, data: [$rows], card: {content: {image: 'pictures/{{file}}'}}}" >pictures.yaml
echo "{canvas: {width: 400, height: 80}, card: {content: {text: 'Aa Жж 日本語 مرحبا ភាសាខ្មែរ 🦦', textTransform: uppercase}}}" >text.yaml
"$riffle" snapshot record . --fps 5 | tail -n 1

# The mount ends with the command.
bare=(unshare --mount-proc="$root/proc" chroot --userspec=65534:65534 "$root" env -i -C "$inside/scenes" ../bin/riffle)
"${bare[@]}" doctor >../report
if grep -E '^  (lib|Inter|Noto).*: ' ../report | grep -vF ": $inside/"; then exit 1; fi
"${bare[@]}" snapshot verify . 2>../errors | tail -n 5
if grep -iE 'fontconfig|glib|pixbuf' ../errors; then exit 1; fi
"${bare[@]}" render text.yaml --format pdf -o - | pdftotext - - | grep -F AA >/dev/null

"${bare[@]}" serve --listen 127.0.0.1:0 --templates . --no-queue >../log 2>&1 &
server=$!
for _ in {1..100}; do
  if url=$(grep -om1 'http://127[0-9.:]*' ../log); then break; fi
  sleep 0.1
done
curl --silent --fail --noproxy '*' "$url/v1/templates/link-preview.png?row=1" >../served.png
"$riffle" render link-preview --row 1 -o ../drawn.png >/dev/null
"$riffle" diff ../drawn.png ../served.png
echo "The bundle draws the same pixels in $(sed -n 's/^PRETTY_NAME=//p' "$root/etc/os-release")."
