# shellcheck shell=bash
# What the checks of embedding share.
# shellcheck source=tests/scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../scripts/common.sh"

# Usage: first_block LANGUAGE MARKDOWN_FILE
first_block() {
  awk -v start="\`\`\`$1" '$0 == start { inside = 1; next } inside && /^```/ { exit } inside' "$2"
}

# Makes a project of the README's own C++ and CMake. Usage: write_readme_project SOURCE_DIR FOLDER
write_readme_project() {
  mkdir -p "$2"
  first_block cpp "$1/README.md" >"$2/main.cpp"
  printf '%s\n' 'cmake_minimum_required(VERSION 3.25)' 'project(game CXX)' 'add_executable(game main.cpp)' \
    "$(first_block cmake "$1/README.md")" >"$2/CMakeLists.txt"
}

# Usage: screen_has LEAST_PIXELS BYTES_OF_BLUE_GREEN_RED
screen_has() {
  (($(LC_ALL=C grep -aoF "$(printf '%b' "$2")" "$work/Xvfb_screen0" | wc -l) >= $1))
}

# Gives the README's program its coin, an orange square of 40 pixels a side, and waits to see it on its background.
# Usage: check_readme_game GAME
check_readme_game() {
  cp "$(dirname "${BASH_SOURCE[0]}")/coin.png" "$work"
  ! screen_has 1400 '\x17\x9b\xfa' || fail "the coin is on the screen before the game runs"
  (cd "$work" && exec "$1") &
  local game=$!
  started+=("$game")
  eventually screen_has 1400 '\x17\x9b\xfa'
  eventually screen_has 200000 '\x30\x20\x20'
  kill "$game"
  wait "$game" || true
}

# Usage: check_demo DEMO
check_demo() {
  rm -f "$work/demo.png"
  quietly "$1" --frames 1 --screenshot "$work/demo.png"
  grep -q '^Batchwork - inn - auto - [0-9]* draw call' "$work/output" || fail "the demo said: $(cat "$work/output")"
  [[ -s $work/demo.png ]] || fail "the demo saved no screenshot"
}

# Usage: check_no_foreign_symbols LIBRARY
check_no_foreign_symbols() {
  local symbols
  symbols=$(nm --defined-only --extern-only --demangle --just-symbols "$@")
  grep -q '^batchwork::Renderer::render' <<<"$symbols" || fail "$* does not hold the renderer"
  ! grep -E '^(glad|GLAD|Glad|stb|XXH)[[:alnum:]_]*($|[(:])' <<<"$symbols" || fail "$* exports those symbols of other libraries"
}
