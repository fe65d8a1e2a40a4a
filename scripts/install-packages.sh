#!/usr/bin/env bash
# Installs the Debian packages that are missing from the named sets: build, test, integration, lint, deb, dist, image,
# bench.
set -euo pipefail

declare -A sets=(
  [build]="pkg-config libglib2.0-dev libcairo2-dev libpango1.0-dev librsvg2-2 libpng-dev zlib1g-dev libisal-dev
    libjpeg-dev libwebp-dev libgif-dev liblcms2-dev libexif-dev libyaml-dev libsqlite3-dev libpq-dev libexpat1-dev qpdf
    libavif-dev libicu-dev libjs-codemirror libqrencode4 libmd4c0 libzip-dev libcurl4-openssl-dev libmicrohttpd-dev fonts-inter fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji
    fonts-noto-mono ffmpeg"
  [test]="curl file gifsicle git imagemagick libavif-bin libjpeg-turbo-progs openssl postgresql python3 python3-botocore python3-brotli python3-fonttools
    python3-jsonschema poppler-utils python3-numpy python3-pil python3-yaml webp zbar-tools"
  [integration]="chromium python3-venv"
  [lint]="clang-format eslint git python3-venv shellcheck"
  [deb]="dpkg-dev"
  [dist]="patchelf"
  [image]="buildah"
  [bench]="chromium gcc gifsicle imagemagick python3-dev python3-venv wrk"
)

missing=()
for set in "$@"; do
  for package in ${sets[$set]}; do
    [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
done
((${#missing[@]})) || exit 0

if ! command -v apt-get >/dev/null; then
  echo "This is not Debian, so nothing was installed. Riffle needs the equivalents of: ${missing[*]}" >&2
  exit 0
fi
sudo=()
((EUID == 0)) || sudo=(sudo)
echo "Installing missing Debian packages${sudo:+ with sudo}: ${missing[*]}" >&2
"${sudo[@]}" apt-get update -qq
"${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
