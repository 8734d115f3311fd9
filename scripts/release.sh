#!/usr/bin/env bash
# Makes all that a release offers, in dist/: the wheels and the commands for Linux and Windows, the page, and their
# checksums. It runs on x86-64 Debian, and installs what it needs as the scripts in .ci do.
set -euo pipefail
cd "$(dirname "$0")/.."
source .ci/common.sh
# Zig links against an old glibc, so that the Linux files run on any distribution since 2014.
glibc=2.17
windows=x86_64-pc-windows-gnu

need_packages gcc-mingw-w64-x86-64-win32
python3 -m venv "$cache/release-tools"
export PATH=$cache/release-tools/bin:$PATH
pip install --quiet --disable-pip-version-check maturin cargo-zigbuild ziglang
# So that no path of the builder's is in a file that is handed out.
export RUSTFLAGS="--remap-path-prefix=$HOME=~" CARGO_PROFILE_RELEASE_STRIP=true
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target/dist}

rm -rf dist
mkdir dist
grep -qF "name=\"source-digest\" content=\"$(web/digest)\"" web/sheetcast.html || env -u RUSTFLAGS web/build-page
cp web/sheetcast.html dist

maturin build --release --zig --compatibility "manylinux_${glibc/./_}" --target x86_64-unknown-linux-gnu --out dist
cargo-zigbuild zigbuild --release --locked --target "x86_64-unknown-linux-gnu.$glibc"
cp "$CARGO_TARGET_DIR/x86_64-unknown-linux-gnu/release/sheetcast" dist

use_target $windows
maturin build --release "${target_flags[@]}" --out dist
cargo build --release --locked "${target_flags[@]}"
cp "$CARGO_TARGET_DIR/$windows/release/sheetcast.exe" dist

(cd dist && sha256sum -- * >SHA256SUMS && ls -l)
