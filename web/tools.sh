# Finds the tools that build for a browser, and installs those that are missing.

WASM=wasm32-unknown-unknown
TOOLS="${XDG_CACHE_HOME:-$HOME/.cache}/galloper"

has_wasm_target() {
    [ -d "$(rustc --print target-libdir --target "$WASM")" ]
}

# Where rustup cannot add the target, a whole toolchain is taken from conda-forge.
find_rust_for_wasm() {
    if has_wasm_target; then return; fi
    local conda="$TOOLS/wasm-rust" version=1.96.0
    if [ ! -d "$conda" ]; then
        if rustup target add "$WASM"; then return; fi
        if ! command -v micromamba >/dev/null; then
            echo "error: Rust's $WASM target is missing, and rustup could not add it" >&2
            echo "help: install rustup from https://rustup.rs, or else micromamba" >&2
            exit 1
        fi
        micromamba create --yes --quiet --prefix "$conda" --channel conda-forge \
            "rust=$version" "rust-std-$WASM=$version"
    fi
    export PATH="$conda/bin:$PATH"
}

# It must be of just the version that the program is built with.
find_wasm_bindgen() {
    local version
    version=$(cargo pkgid wasm-bindgen | sed 's/.*@//')
    export PATH="$TOOLS/tools/bin:$PATH"
    if [ "$(wasm-bindgen --version 2>/dev/null)" != "wasm-bindgen $version" ]; then
        cargo install wasm-bindgen-cli --version "$version" --bin wasm-bindgen --root "$TOOLS/tools"
    fi
}
