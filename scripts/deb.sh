#!/bin/sh
# Packs what `make install` put in build/deb/debian/nolpan as build/nolpan_VERSION_ARCH.deb.
set -eu
umask 022
version=$(build/nolpan --version | sed -n '1s/.* //p')
architecture=$(dpkg --print-architecture)
root=debian/nolpan
cd build/deb

strip --remove-section=.comment "$root/usr/bin/nolpan"
gzip -9n "$root/usr/share/man/man1/nolpan.1"
mv "$root/usr/share/doc/nolpan/LICENSE" "$root/usr/share/doc/nolpan/copyright"

echo 'Source: nolpan' >debian/control
depends=$(dpkg-shlibdeps -O "$root/usr/bin/nolpan")
depends=${depends#shlibs:Depends=}
# Since 4.1, libwebsockets loads its libuv support at run time, unseen by dpkg-shlibdeps.
if dpkg -s libwebsockets-evlib-uv >/dev/null 2>&1; then
    depends="$depends, libwebsockets-evlib-uv"
fi

mkdir "$root/DEBIAN"
cat >"$root/DEBIAN/control" <<END
Package: nolpan
Version: $version
Architecture: $architecture
Maintainer: ${DEB_MAINTAINER:-the Nolpan authors}
Installed-Size: $(du -sk "$root" | cut -f 1)
Depends: $depends, init-system-helpers, ca-certificates, tzdata
Section: games
Priority: optional
Description: self-hosted multiplayer game server
 One small binary on one port serves Minesweeper and other games to browsers,
 with rooms, accounts and leaderboards.
END
echo /etc/nolpan.ini >"$root/DEBIAN/conffiles"
install ../../scripts/debian/* "$root/DEBIAN/"

dpkg-deb --root-owner-group -Zxz --build "$root" "../nolpan_${version}_$architecture.deb" >/dev/null
echo "Made build/nolpan_${version}_$architecture.deb"
