#!/usr/bin/env bash
# Builds a Debian package and prints its path. Usage: make-deb.sh RIFFLE FOLDER
set -euo pipefail
# shellcheck source=scripts/package-setup.sh
source "$(dirname "$0")/package-setup.sh"

root=$work/debian/riffle
scripts/install.sh "$riffle" "$root/usr" 2>/dev/null
install -D --mode=644 LICENSE "$root/usr/share/doc/riffle/copyright"
cp /usr/share/doc/libjs-codemirror/copyright "$root/usr/share/doc/riffle/copyright.codemirror"
cp -r README.md docs packaging "$root/usr/share/doc/riffle"

# dpkg-shlibdeps wants a source package around it. It cannot see the libraries that are loaded on first use.
echo "Source: riffle" >"$work/debian/control"
mkdir "$root/DEBIAN"
linked=$(cd "$work" && dpkg-shlibdeps --warnings=0 -O debian/riffle/usr/bin/riffle | sed 's/^shlibs:Depends=//')
loaded="libavif15 | libavif16, libcurl4, libgdk-pixbuf-2.0-0, libmicrohttpd12, libpq5, librsvg2-2 (>= 2.52)"
loaded+=", libmd4c0, libqrencode4, libsqlite3-0, libzip4 | libzip5"
loaded+=", libicu72 | libicu74 | libicu76, libqpdf29 | libqpdf30"
fonts=$(printf ', %s' "${font_packages[@]}")

architecture=$(dpkg --print-architecture)
cat >"$root/DEBIAN/control" <<END
Package: riffle
Version: $version
Architecture: $architecture
Section: graphics
Priority: optional
Maintainer: The Riffle authors
Installed-Size: $(du -sk "$root/usr" | cut -f1)
Depends: $linked, $loaded, ${fonts#, }
Recommends: ffmpeg
Description: card images and card animations, drawn with no browser
 Riffle turns a scene file and rows of data into PNG, JPEG, GIF, APNG and WebP:
 stills, 3D flips, zoom-fades and swipes. It has a job queue, an HTTP server
 and visual snapshot tests.
END
package=$folder/riffle_${version}_$architecture.deb
dpkg-deb --root-owner-group --build "$root" "$package" >/dev/null
echo "$package"
