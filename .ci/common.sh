# What the scripts in this folder share. Source it from the top of the clone.

# Outside the clone, so that a fresh clone reuses what is slow to fetch.
cache=${SHEETCAST_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/sheetcast}
# conda-forge has a compiler, its source and the other targets' libraries for this version.
cross_rust_version=1.96.0

# Installs those Debian packages unless all are there.
need_packages() {
  local states
  # dpkg-query fails on a package that it has never seen, which is one more way of being absent.
  states=$(dpkg-query --show --showformat='${db:Status-Status}\n' "$@" 2>&1 || true)
  if grep -qvx installed <<<"$states"; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
  fi
}

# Makes `node` one that the page's tools run on. Debian 12 has only version 18.
use_node() {
  local least=20 folder=$cache/node-22
  if command -v npm >/dev/null && [ "$(node -p 'parseInt(process.versions.node)')" -ge $least ]; then
    return
  fi
  if ! command -v micromamba >/dev/null; then
    echo "the page's tools need Node $least or later: install it, or micromamba" >&2
    exit 1
  fi
  [ -x "$folder/bin/npm" ] || micromamba create --quiet --yes --prefix "$folder" --channel conda-forge nodejs=22
  export PATH=$folder/bin:$PATH
}

# Debian has no driver for its Firefox.
use_geckodriver() {
  local folder=$cache/geckodriver
  if command -v geckodriver >/dev/null; then
    return
  fi
  if command -v micromamba >/dev/null; then
    [ -x "$folder/bin/geckodriver" ] || micromamba create --quiet --yes --prefix "$folder" --channel conda-forge geckodriver
  else
    cargo install --quiet --locked --root "$folder" geckodriver
  fi
  export PATH=$PATH:$folder/bin
}

# Makes `cargo` one that can build for a target, and sets `target_flags` to the flags that ask for it.
use_target() {
  local target=$1 toolchain=$cache/rust-$cross_rust_version
  target_flags=(--target "$target")
  if [ ! -e "$toolchain/complete" ]; then
    if ! command -v micromamba >/dev/null; then
      rustup target add "$target"
      return
    fi
    rm -rf "$toolchain"
    micromamba create --quiet --yes --prefix "$toolchain" --channel conda-forge \
      {rust,rust-src,rust-std-aarch64-apple-darwin,rust-std-wasm32-unknown-unknown}="$cross_rust_version"
    touch "$toolchain/complete"
  fi
  export PATH=$toolchain/bin:$PATH
  # -Zbuild-std needs this. It is set for every target, because a change in it would rebuild the macros that they share.
  export RUSTC_BOOTSTRAP=1
  if [ ! -d "$toolchain/lib/rustlib/$target" ]; then
    # conda-forge has no standard library for this target, so it is built from source.
    target_flags+=(-Zbuild-std)
  fi
}

# Cross builds have a folder of their own, because another compiler would outdate the native build's.
use_cross_folder() {
  export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target/cross}
  # It builds far sooner, though the tests then run more slowly.
  export CARGO_PROFILE_DEV_OPT_LEVEL=0
}

# For trying the packaging, where each optimised build would take several minutes.
use_unoptimised_release() {
  export CARGO_TARGET_DIR=$PWD/target/install
  export CARGO_PROFILE_RELEASE_OPT_LEVEL=0 CARGO_PROFILE_RELEASE_LTO=off CARGO_PROFILE_RELEASE_CODEGEN_UNITS=16
}
