#!/usr/bin/env bash
# Sends a card, its flip and its zoom-fade through the queue into Output/. Usage: demo.sh RIFFLE
set -euo pipefail
riffle=$1
scenes=Output/demo-scenes
export RIFFLE_QUEUE=Output/queue.sqlite

rm -rf "$scenes"
"$riffle" init trading-card "$scenes" >/dev/null 2>&1
# The template's timeline comes last, so each animation is the template with another ending.
with_timeline() { sed '/^timeline:/,$d' "$scenes/scene.yaml" && echo "timeline: [$1]"; }
with_timeline flip >"$scenes/flip.yaml"
with_timeline zoomFade >"$scenes/zoom-fade.yaml"

add() { "$riffle" queue add "$scenes/$1" --row 1 -o "Output/$2"; }
jobs=(
  "$(add scene.yaml card.png)"
  "$(add flip.yaml flip)"
  "$(add zoom-fade.yaml zoom-fade)"
  "$(add scene.yaml card.gif)"
)
"$riffle" work --drain
for job in "${jobs[@]}"; do "$riffle" queue wait "$job" >/dev/null; done

cat <<END

Done. In $PWD/Output:
  card.png      the card
  flip/         its flip, as PNG frames
  zoom-fade/    its zoom-fade, as PNG frames
  card.gif      both, as one animation
  demo-scenes/  the scenes; edit one and run: $riffle render $scenes/scene.yaml --row 1 -o mine.gif
END
