# shellcheck shell=bash
# Gets Rust toolchains and targets, for scripts that run at the top of the repository.
#
# One that is already there is used. A missing one comes from conda-forge if micromamba is on the
# path, and otherwise from rustup.

# Installs packages into target/toolchains/$1, and puts them first on the path.
from_conda() {
    local prefix=$PWD/target/toolchains/$1
    [ -x "$prefix/bin/cargo" ] || micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "${@:2}"
    PATH=$prefix/bin:$PATH
}

# Makes Cargo able to build for the targets after $1, which is a name for the set.
need_targets() {
    local target missing=() packages=(rust=1.94.0)
    for target in "${@:2}"; do
        [ -d "$(rustc --print target-libdir --target "$target")" ] || missing+=("$target")
        packages+=("rust-std-$target=1.94.0")
    done
    if [ ${#missing[@]} -gt 0 ] && command -v micromamba > /dev/null; then
        from_conda "$1" "${packages[@]}"
    elif [ ${#missing[@]} -gt 0 ]; then
        rustup target add "${missing[@]}"
    fi
}
