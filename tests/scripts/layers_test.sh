#!/bin/bash
# A program that links one layer draws, and holds nothing of the layers above it.
# Usage: layers_test.sh SOURCE_DIR BUILD_DIR
set -euo pipefail
# shellcheck source=tests/scripts/common.sh
source "$1/tests/scripts/common.sh"

bin=$2/bin
formats=(rapidjson:: pugi:: ZSTD_ stbtt_
  'batchwork::'{open_document,read_scene_file,read_ledger,load_sheet,load_map,load_font,load_plan}'\b'
  'batchwork::'{AtlasExport,Capture}::)
analysis=('batchwork::'{Advisor,Explanation}:: 'batchwork::compare\b')

# Usage: expect_symbols PROGRAM all|none PATTERNS...
expect_symbols() {
  local pattern
  nm --demangle "$1" >"$work/symbols"
  for pattern in "${@:3}"; do
    if grep -m 3 -e "$pattern" "$work/symbols" >"$work/found"; then
      [[ $2 == all ]] || fail "$1 holds $pattern:"$'\n'"$(cat "$work/found")"
    else
      [[ $2 == none ]] || fail "$1 holds no $pattern"
    fi
  done
}

# Each pattern finds something where all layers are linked: in the command line, or in a shared build's library.
everything=$bin/batchwork
[[ ! -e $2/engine/libbatchwork.so ]] || everything=$2/engine/libbatchwork.so
expect_symbols "$everything" all "${formats[@]}" "${analysis[@]}"

for program in runtime-only whole-runtime; do
  expect_symbols "$bin/batchwork-$program" all batchwork::Renderer::
  expect_symbols "$bin/batchwork-$program" none "${formats[@]}" "${analysis[@]}"
done
expect_symbols "$bin/batchwork-whole-formats" all "${formats[@]}"
expect_symbols "$bin/batchwork-whole-formats" none "${analysis[@]}"

start_display
for program in runtime-only whole-runtime whole-formats; do
  quietly "$bin/batchwork-$program"
done
