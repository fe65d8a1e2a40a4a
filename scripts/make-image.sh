#!/usr/bin/env bash
# Builds the container image localhost/riffle from a bundle. Usage: make-image.sh BUNDLE [BASE_IMAGE]
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/riffle"
tar --extract --file="$1" --strip-components=1 --directory="$work/riffle"
buildah build --isolation chroot --tag riffle ${2:+--build-arg "BASE=$2"} \
  --file "$(dirname "$0")/../packaging/Containerfile" "$work"
