#!/bin/sh
# Usage: image-root.sh FOLDER. Fills it with the whole file system of the container image.
set -eu
root=$1

install -D -s build/nolpan "$root/usr/bin/nolpan"
install -D -m 644 LICENSE "$root/usr/share/doc/nolpan/copyright"

# libwebsockets loads its libuv plugin by path at run time, so ldd does not list it.
plugin=$(pkg-config --variable=libdir libwebsockets)/libwebsockets-evlib_uv.so
libraries=$(ldd build/nolpan "$plugin" | grep -o '/[^ ]* (' | cut -d ' ' -f 1 | sort -u)
for library in $libraries "$plugin"; do
    install -D "$library" "$root$library"
done

# The commonest terminals, for the terminal client.
for terminal in xterm xterm-256color; do
    install -D -m 644 "/lib/terminfo/x/$terminal" "$root/lib/terminfo/x/$terminal"
done

# The authorities for an https webhook or link, and the zones without their variants.
install -D -m 644 /etc/ssl/certs/ca-certificates.crt "$root/usr/lib/ssl/cert.pem"
cp -a /usr/share/zoneinfo "$root/usr/share/"
(cd "$root/usr/share/zoneinfo" && rm -rf posix right localtime)

# A new volume takes its owner from the folder that it covers. SQLite sorts large results in /tmp.
install -d -o 65532 -g 65532 -m 700 "$root/data"
install -d -m 1777 "$root/tmp"
