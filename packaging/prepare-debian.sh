#!/bin/sh
# Install what Debian or Ubuntu lacks for the tests and the Linux build, and any packages that are named.
set -eu

# Qt off screen, with a font that has Cyrillic; Qt on X11, with a screen for it; and PyInstaller's objdump.
packages="libegl1 libgl1 libfontconfig1 libdbus-1-3 libglib2.0-0 libxkbcommon0 fonts-dejavu-core
    libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-randr0
    libxcb-render-util0 libxcb-shape0 libxcb-xkb1 xvfb xauth binutils $*"
python3 -c "import ensurepip" 2>/dev/null || packages="$packages python3-venv"
# Debian's own Python keeps the library that PyInstaller bundles in a package apart.
python3 -c "import sys; sys.exit(sys.base_prefix == '/usr')" ||
    packages="$packages libpython$(python3 -c 'import sysconfig; print(sysconfig.get_python_version())')"

command -v dpkg-query >/dev/null || exit 0
missing=""
for package in $packages; do
    # Newer releases add t64 to some libraries' names.
    dpkg-query -W -f '${Status}\n' "$package" "${package}t64" 2>/dev/null | grep -q "ok installed" ||
        missing="$missing $package"
done
if [ -n "$missing" ]; then
    [ "$(id -u)" = 0 ] && as_root="" || as_root="sudo"
    $as_root apt-get update -qq
    # shellcheck disable=SC2086
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
fi
