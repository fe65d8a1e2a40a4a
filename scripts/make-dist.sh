#!/usr/bin/env bash
# Packs the binary with its libraries and fonts, and prints the archive's path. Usage: make-dist.sh RIFFLE FOLDER
set -euo pipefail
shopt -s inherit_errexit
# shellcheck source=scripts/package-setup.sh
source "$(dirname "$0")/package-setup.sh"

name=riffle-$version-linux-$(uname -m)
root=$work/$name
data=$root/share/riffle
licences=$root/share/doc/riffle/licences
scripts/install.sh "$riffle" "$root" 2>/dev/null
mkdir -p "$root/lib" "$data/fonts" "$data/cache" "$licences"
cp -r LICENSE README.md docs packaging "$root/share/doc/riffle"

# Copies a Debian package's licence, and stops if it is not known to be fit for the bundle.
admit() {
  local source version licence
  read -r source version < <(dpkg-query -W -f='${source:Package} ${source:Version}\n' "$1")
  licence=$(awk -v name="$source" '$1 == name { $1 = ""; print substr($0, 2) }' packaging/licences.txt)
  if [[ -z $licence ]]; then
    echo "error: $1 comes from $source, which is not in packaging/licences.txt" >&2
    exit 1
  fi
  cp "/usr/share/doc/$1/copyright" "$licences/$source"
  echo "$source $version: $licence" >>"$work/sources"
}
owner() { dpkg-query -S "*/$(basename "$(dirname "$1")")/$(basename "$1")" | cut -d: -f1 | head -n 1; }

# The doctor loads every library that Riffle can use, and fails if one is missing. The loader says which files that took.
LD_DEBUG=libs LD_DEBUG_OUTPUT=$work/loaded "$riffle" doctor >"$work/report" || { cat "$work/report" >&2 && exit 1; }
mapfile -t libraries < <(sed -n 's/.*calling init: //p' "$work"/loaded.* | sort -u)
# gdk-pixbuf's other loaders are left out. Its TIFF loader would bring GPL code.
pixbuf=$(dirname "$(printf '%s\n' "${libraries[@]}" | grep libgdk_pixbuf)")/gdk-pixbuf-2.0
loaders=("$pixbuf"/*/loaders/libpixbufloader-{bmp,gif,ico}.so)
for library in "${libraries[@]}" "${loaders[@]}"; do
  # Every system has these, and its own must be used.
  [[ ! $(basename "$library") =~ ^(ld-linux.*|lib(c|m|dl|rt|pthread|resolv|gcc_s|stdc\+\+)\.so.*)$ ]] || continue
  package=$(owner "$library")
  admit "$package"
  install --mode=644 "$library" "$root/lib"
done
# Unlike a RUNPATH, an RPATH also holds for the libraries' own libraries, and comes before LD_LIBRARY_PATH.
patchelf --force-rpath --set-rpath "\$ORIGIN/../lib" "$root/bin/riffle"
for library in "$root"/lib/*; do [[ -z $(patchelf --print-rpath "$library") ]] || patchelf --remove-rpath "$library"; done
# dlopen fills in $ORIGIN. The slash before it keeps GLib from looking in the current folder.
"$pixbuf/gdk-pixbuf-query-loaders" "${loaders[@]}" |
  sed "/^#/d; s|/.*/libpixbuf|/\$ORIGIN/libpixbuf|" >"$data/loaders.cache"

for package in "${font_packages[@]}"; do
  admit "$package"
  dpkg-query -L "$package" | sed -n '/\.\(otf\|ttf\|ttc\)$/s|^/usr/share/fonts/||p' |
    (cd /usr/share/fonts && xargs -d '\n' cp --parents -t "$data/fonts")
done
echo '<fontconfig/>' >"$data/fonts.conf"

# The playground's editor is in the binary.
admit libjs-codemirror
cp -rL /usr/share/common-licenses "$licences/common-licenses"
{
  echo "The libraries and fonts are Debian's, with no change to their code. You may replace any file in lib/."
  echo "\`apt-get source NAME=VERSION\` or snapshot.debian.org gives the source of each."
  echo "bin/riffle also holds the Swift runtime, under Apache-2.0 with the Runtime Library Exception."
  echo
  sort -u "$work/sources"
} >"$licences/README"

# Fontconfig's cache holds while the folders keep their times, and an archive keeps only whole seconds.
find "$data/fonts" -exec touch --date="@$(($(date +%s) - 60))" {} +
HOME=$work XDG_DATA_HOME='' "$root/bin/riffle" doctor >/dev/null
chmod -R a+rX "$root"

archive=$folder/$name.tar.gz
tar --create --gzip --sort=name --owner=0 --group=0 --numeric-owner --file="$archive" --directory="$work" "$name"
echo "$archive"
