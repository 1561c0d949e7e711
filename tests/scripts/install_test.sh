#!/bin/bash
# Installs the build and moves the prefix. The demo, the README's program, an SDL2 host and a host of
# batchwork::runtime alone must then all draw.
# Usage: install_test.sh SOURCE_DIR BUILD_DIR
set -euo pipefail
# shellcheck source=tests/embedding/common.sh
source "$1/tests/embedding/common.sh"

build_dir=$2
prefix="$work/moved to é"

# A host takes the build's compiler and flags, which may name another standard library.
build_host() {
  local settings
  mapfile -t settings < <(sed -nE 's/^(CMAKE_(CXX_COMPILER|CXX_FLAGS|EXE_LINKER_FLAGS):.*)/-D\1/p' \
    "$build_dir/CMakeCache.txt")
  quietly cmake -S "$1" -B "$2" -G Ninja "${settings[@]}" -DCMAKE_PREFIX_PATH="$prefix"
  quietly cmake --build "$2"
}

quietly cmake --install "$build_dir" --prefix "$work/prefix"
mv "$work/prefix" "$prefix"
! grep -rF -e "$1" -e "$build_dir" -e "$work/prefix" --include '*.cmake' "$prefix" || fail "the package names a fixed path"
check_no_foreign_symbols "$prefix"/lib*/libbatchwork_*.a

start_display
check_demo "$prefix/bin/batchwork-demo"
quietly "$prefix/bin/batchwork" render "$prefix/share/batchwork/ledger.json" -o "$work/ledger.png"

write_readme_project "$1" "$work/game"
build_host "$work/game" "$work/game/build"
check_readme_game "$work/game/build/game"

build_host "$1/tests/embedding/sdl_host" "$work/host"
(cd "$work" && host/host)

build_host "$1/tests/embedding/runtime_host" "$work/runtime_host"
quietly "$work/runtime_host/host"

# The source tree is still there, so show that the demo read the installed art.
find "$prefix/share" -name inn.json -delete
! "$prefix/bin/batchwork-demo" --frames 1 2>"$work/output" || fail "the installed demo does not use the installed art"
grep -qF "$prefix/share" "$work/output" || fail "the demo said: $(cat "$work/output")"
