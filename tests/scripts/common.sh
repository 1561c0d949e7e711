# shellcheck shell=bash
# What the shell tests share. Sourcing it makes a folder, $work, that is removed on exit.
work=$(mktemp -d)
started=()
trap 'kill "${started[@]}" 2>/dev/null || true; wait; rm -rf "$work"' EXIT

# Shows every $work/*.log too.
fail() {
  echo "$*" >&2
  find "$work" -maxdepth 1 -name '*.log' -exec tail -v -n +1 {} + >&2
  exit 1
}

# Shows a command's output only if it fails.
quietly() {
  "$@" >"$work/output" 2>&1 || fail "$(cat "$work/output")"$'\n'"failed: $*"
}

# Runs a command until it succeeds. The limit is only for a hang: a loaded machine may take seconds over a frame.
eventually() {
  local deadline=$((SECONDS + 90))
  until "$@"; do
    ((SECONDS < deadline)) || fail "gave up on: $*"
    sleep 0.1
  done
}

# The screen's pixels are in $work/Xvfb_screen0.
start_display() {
  Xvfb -displayfd 3 -screen 0 1280x720x24 -fbdir "$work" -nolisten tcp -noreset 3>"$work/display" 2>"$work/xvfb.log" &
  started+=($!)
  eventually test -s "$work/display"
  DISPLAY=:$(<"$work/display")
  export DISPLAY
  unset WAYLAND_DISPLAY
}
