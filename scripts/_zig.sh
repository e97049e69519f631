# The cross-compiler for the prebuilt C libraries. Sourced after _setup.sh.
# shellcheck shell=bash disable=SC2034,SC2154

c_platforms=${C_PLATFORMS:-linux-x86_64 linux-aarch64 windows-x86_64 macos-x86_64 macos-aarch64}

# Zig's name for a platform, with the oldest system that the library runs on.
zig_target() {
  case $1 in
    linux-x86_64 | linux-aarch64) echo "${1#*-}-linux-gnu.2.17" ;;
    macos-x86_64 | macos-aarch64) echo "${1#*-}-macos.11.0" ;;
    windows-x86_64) echo x86_64-windows-gnu ;;
    *) echo "$0: no platform named $1" >&2 && return 2 ;;
  esac
}

# Installs Zig, CMake and Ninja. CMake wants each tool as one command, such as zig-ar.
use_zig() {
  local tool
  use_venv "$root/build/zig"
  pip install -q "ziglang~=0.17.1" cmake ninja
  zig_home=$(python -c "import ziglang; print(*ziglang.__path__)")
  for tool in cc c++ ar ranlib; do
    cat >"$VIRTUAL_ENV/bin/zig-$tool" <<SH
#!/bin/sh
# Zig always links its runtime in, and would take MinGW's -static to mean a static library.
for word; do shift; [ "\$word" = -static ] || set -- "\$@" "\$word"; done
exec "$zig_home/zig" $tool "\$@"
SH
    chmod +x "$VIRTUAL_ENV/bin/zig-$tool"
  done
}
