#!/bin/bash
# Drives the demo's real window under Xvfb, by key and by mouse, and reads the counts in its title.
# Usage: window_test.sh SOURCE_DIR BUILD_DIR
set -euo pipefail
# shellcheck source=tests/scripts/common.sh
source "$1/tests/scripts/common.sh"

demo=$2/bin/batchwork-demo

find_window() {
  window=$(xdotool search --onlyvisible --name '^Batchwork - ' 2>/dev/null)
}

# Leaves the count in $count.
title_is() {
  title=$(xdotool getwindowname "$window" | tee "$work/title.log")
  [[ $title =~ ^Batchwork\ -\ $1\ -\ $2\ -\ (${3:-[0-9]+})\ draw\ calls?$ ]] && count=${BASH_REMATCH[1]}
}

count_is_below() {
  title_is "$1" "$2" && ((count < $3))
}

click_until() {
  xdotool mousemove --window "$window" "$1" "$2" sleep 0.1 mousedown 1 sleep 0.1 mouseup 1 sleep 0.1
  "${@:3}"
}

has_left() {
  ! kill -0 "$1" 2>/dev/null
}

start_display
(cd "$work" && exec "$demo") >"$work/demo.log" 2>&1 &
demo_process=$!
started+=("$demo_process")
eventually find_window
xdotool windowfocus --sync "$window" mousemove --window "$window" 20 700
eventually title_is inn auto

# The strategies differ on the opening screen. It is paused, so that they all count one frame.
xdotool key space
counts=()
key=1
for strategy in none single byKind byTheme; do
  xdotool key $((key++))
  eventually title_is inn "$strategy"
  counts+=("$count")
done
echo "none, single, byKind and byTheme take ${counts[*]} draw calls"
(($(printf '%s\n' "${counts[@]}" | sort -u | wc -l) == 4)) || fail "those are not four different counts"

# A click on the first row of the table, and the mode's key.
eventually click_until 900 145 title_is inn none "${counts[0]}"
xdotool key 2 m
eventually title_is inn single 1
xdotool key shift+m 1
eventually title_is inn none "${counts[0]}"

# Zooming in leaves sprites out of view, and 0 brings them back.
xdotool mousemove --window "$window" 300 600 sleep 0.2 click --repeat 10 --delay 20 4
eventually count_is_below inn none $((counts[0] / 2))
xdotool key 0
eventually title_is inn none "${counts[0]}"

# After a resize the HUD is in the new corner.
xdotool windowsize --sync "$window" 900 600
eventually click_until 520 166 title_is inn single

xdotool key n
eventually title_is shop single
xdotool key g
eventually title_is shop auto 1
xdotool key 3
eventually title_is shop byKind 3

xdotool key Escape
eventually has_left "$demo_process"
wait "$demo_process" || fail "the demo left with status $?"
