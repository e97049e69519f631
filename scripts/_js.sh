# The tools for WebAssembly and the npm package. Sourced after _setup.sh.
# shellcheck shell=bash disable=SC2154

js_tools=$root/build/js

use_emscripten() {
  command -v emcc >/dev/null || install_packages emscripten
  if ! { command -v cmake && command -v ninja; } >/dev/null; then
    use_venv "$root/build/js-venv"
    pip install -q cmake ninja
  fi
  # It needs Debian's modules, which only Debian's own Node.js finds by itself.
  export NODE_PATH=/usr/share/nodejs${NODE_PATH:+:$NODE_PATH}
}

has_recent_node() {
  command -v npm >/dev/null && node -e "process.exit(+!process.features.require_module)" 2>/dev/null
}

# Puts tsc, biome and vite on PATH, and Node.js too if the system's is too old for them.
use_js_tools() {
  export PATH=$root/build/node/bin:$PATH
  has_recent_node || command -v node >/dev/null || install_packages nodejs npm
  if ! has_recent_node; then
    command -v micromamba >/dev/null ||
      { echo "$0: install Node.js 20.19 or later, or micromamba to fetch it" >&2 && exit 1; }
    micromamba create -q -y -p "$root/build/node" -c conda-forge "nodejs>=22.12"
    hash -r
  fi
  if ! cmp -s "$root/bindings/js/package-lock.json" "$js_tools/installed.json"; then
    mkdir -p "$js_tools"
    cp "$root"/bindings/js/package{,-lock}.json "$js_tools"
    (cd "$js_tools" && npm ci --loglevel=error --ignore-scripts >/dev/null && cp package-lock.json installed.json)
  fi
  export PATH=$js_tools/node_modules/.bin:$PATH
}

# install_npm_package FOLDER [PACKAGE...] installs the packed file in a new folder, as a user would.
install_npm_package() {
  rm -rf "$1" && mkdir -p "$1"
  echo '{ "type": "module" }' >"$1/package.json"
  (cd "$1" && npm install --loglevel=error --ignore-scripts "$root/dist/libblackjack-$version.tgz" "${@:2}" >/dev/null)
}

# Runs these files of tests/js in a folder that has the packed file, and none of the source.
run_js_tests() (
  use_js_tools
  "$root/scripts/package" js
  install_npm_package "$js_tools/user"
  cp -R "$root/tests/js/." "$js_tools/user"
  cd "$js_tools/user"
  BLACKJACK_ROOT=$root node --test "${@#tests/js/}"
)
