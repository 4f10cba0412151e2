#!/bin/sh
# Installs what a job lacks, and is silent when that is nothing.
# Usage: setup.sh [--check] JOB...    with JOB among: build test smoke lint fuzz bench image deb
# With --check it never asks for sudo. Then, and where there is no apt, it names what is missing.
set -eu
cd "$(dirname "$0")/.."

check_only=false
if [ "$1" = --check ]; then
    check_only=true
    shift
fi
jobs=" $* "
missing=

wants() { [ "${jobs#*" $1 "}" != "$jobs" ]; }
has() { command -v "$1" >/dev/null 2>&1; }
is_ubuntu() { grep -qs '^UBUNTU_CODENAME=' /etc/os-release; }
has_library() { "${PKG_CONFIG:-pkg-config}" --exists "$1" 2>/dev/null; }
has_c_library() { echo '#include <stdio.h>' | ${CC:-cc} -E - >/dev/null 2>&1; }
has_chromium() {
    [ -n "${CHROMIUM:-}" ] || has google-chrome || has google-chrome-stable ||
        { ! is_ubuntu && { has chromium-headless-shell || has chromium || has chromium-browser; }; }
}
has_libfuzzer() {
    echo 'int LLVMFuzzerTestOneInput(void) { return 0; }' |
        ${FUZZ_CC:-clang} -fsanitize=fuzzer,address -xc -o /dev/null - 2>/dev/null
}

fail() {
    printf '%s\n' "$@" >&2
    exit 1
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# need PACKAGES CHECK...
need() {
    packages=$1
    shift
    "$@" || missing="$missing $packages"
}

list_missing() {
    need "gcc libc6-dev" has_c_library
    need make has make
    need pkg-config has "${PKG_CONFIG:-pkg-config}"
    need libwebsockets-dev has_library libwebsockets
    need libuv1-dev has_library libuv
    need libjansson-dev has_library jansson
    need libsqlite3-dev has_library sqlite3
    need libsodium-dev has_library libsodium
    need libinih-dev has_library inih
    need libutf8proc-dev has_library libutf8proc
    need liblua5.4-dev has_library lua5.4
    need zlib1g-dev has_library zlib
    need libpng-dev has_library libpng
    need libncurses-dev has_library ncursesw
    need libnats-dev has_library libnats
    [ "$(uname -s)" != Linux ] || need liburing-dev has_library liburing
    need tzdata test -e /usr/share/zoneinfo/Asia/Seoul
    need nodejs has node
    need "npm ca-certificates" has npm
    if wants test || wants lint || wants fuzz; then
        need libcmocka-dev has_library cmocka
    fi
    if wants test; then
        need nginx has nginx
        need caddy has caddy
        need nats-server has nats-server
        need haproxy has haproxy
        need openssl has openssl
        need tmux has tmux
        need sqlite3 has sqlite3
        need faketime has faketime
        is_ubuntu || need "chromium-headless-shell fonts-nanum" has_chromium
    fi
    if wants smoke; then
        # Without Mesa, neither browser has WebGL.
        need "xvfb libgl1-mesa-dri libegl1 libgles2" has Xvfb
        need webkit2gtk-driver has WebKitWebDriver
        is_ubuntu || need firefox-esr has firefox-esr
    fi
    if wants lint; then
        need clang-format has clang-format
        need clang-tidy has clang-tidy
    fi
    if wants fuzz; then
        need "clang libclang-rt-dev" has_libfuzzer
    fi
    if wants image && ! docker info >/dev/null 2>&1; then
        need buildah has buildah
        need "mmdebstrap debian-archive-keyring" has mmdebstrap
    fi
    if wants bench; then
        need sqlite3 has sqlite3
        need util-linux has taskset
    fi
    if wants deb; then
        need dpkg-dev has dpkg-shlibdeps
    fi
}

install_missing() {
    has apt-get || fail "Nolpan needs these packages, named here as Debian names them:" " $missing" \
        "Install your system's own (docs/install.md lists some), then try again."
    if [ "$(id -u)" != 0 ] && { $check_only || ! has sudo; }; then
        fail "Nolpan needs some packages. As root, run:" \
            "  apt-get update && apt-get install --no-install-recommends$missing"
    fi
    echo "Installing with apt-get:$missing"
    # One broken source of someone else's is no reason to stop.
    as_root apt-get update -qq || true
    # shellcheck disable=SC2086
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq -o Dpkg::Use-Pty=0 --no-install-recommends $missing >/dev/null
    # The tests start their own servers. Nobody asked for the ones that these packages start.
    for service in nginx caddy haproxy nats-server; do
        case "$missing " in *" $service "*)
            as_root update-rc.d "$service" disable >/dev/null 2>&1 || true
            as_root systemctl disable "$service" >/dev/null 2>&1 || true
            as_root invoke-rc.d "$service" stop >/dev/null 2>&1 || true
            ;;
        esac
    done
}

require_recent() {
    "${PKG_CONFIG:-pkg-config}" --exists 'libwebsockets >= 4.1' 'libnats >= 3.4' ||
        fail "Nolpan needs libwebsockets 4.1 and libnats 3.4 or later, as in Debian 12 and Ubuntu 24.04." \
            "On an older system, use Docker: docs/install.md shows how."
    ! has_library 'liburing < 2.3' || fail "Nolpan needs liburing 2.3 or later, as in Debian 12."
    node -e 'process.exit(+(parseInt(process.versions.node) < 18))' ||
        fail "Building needs Node.js 18 or later, and found $(node --version)."
}

# has_modules KEY: are the packages under that key of package.json there, as pinned?
has_modules() {
    node -e '
        const read = (path) => JSON.parse(fs.readFileSync(path));
        for (const [name, version] of Object.entries(read("package.json")[process.argv[1]]))
            assert.strictEqual(read(`node_modules/${name}/package.json`).version, version);
    ' "$1" 2>/dev/null
}

install_modules() {
    echo "Installing with npm, into node_modules/: $1"
    shift
    npm ci --ignore-scripts --no-audit --no-fund --loglevel=error "$@"
}

# Ubuntu's browsers are snaps, which see a /tmp of their own and do not run in a container.
install_playwright_browser() {
    node -e 'fs.accessSync(require("playwright-core")[process.argv[1]].executablePath())' "$1" 2>/dev/null &&
        return
    echo "Installing with Playwright: $1 and its libraries"
    node_modules/.bin/playwright-core install --with-deps --no-shell "$1"
}

list_missing
[ -z "$missing" ] || install_missing
require_recent

# A linked node_modules is shared with another checkout, and `npm ci` would empty it.
[ ! -L node_modules ] || exit 0
# `npm ci` starts from nothing, so test tools that are there must be asked for again.
if wants test || wants smoke || wants lint || wants image || [ -d node_modules/playwright-core ]; then
    { has_modules dependencies && has_modules devDependencies; } ||
        install_modules "the web client's libraries and the test tools" --include=dev
else
    has_modules dependencies || install_modules "the web client's libraries and bundler" --omit=dev
fi
if wants test && ! has_chromium; then install_playwright_browser chromium; fi
if wants smoke && ! has firefox-esr; then install_playwright_browser firefox; fi
