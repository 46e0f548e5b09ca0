#!/bin/sh
# Put Hexcrown in your desktop's menu, and let it open .hexcrown files. It keeps running from this folder.
# With --remove, take it out again.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/hexcrown.desktop
icon=$data/icons/hicolor/scalable/apps/hexcrown.svg
kind=$data/mime/packages/hexcrown.xml

case "${1:-}" in
"")
    mkdir -p "$(dirname "$entry")" "$(dirname "$icon")" "$(dirname "$kind")"
    cp "$here/hexcrown.svg" "$icon"
    cp "$here/hexcrown-mime.xml" "$kind"
    # A desktop entry escapes twice: as a quoted argument, and then as a string.
    program=$(printf '%s' "$here/hexcrown" | sed -e 's/[\\"`$]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
    { grep -v '^Exec=' "$here/hexcrown.desktop" && printf 'Exec="%s" %%f\n' "$program"; } >"$entry"
    news="Hexcrown is in your menu. Run this again if you move its folder."
    ;;
--remove)
    rm -f "$entry" "$icon" "$kind"
    news="Hexcrown is out of your menu. You may delete its folder."
    ;;
*)
    echo "Usage: $0 [--remove]" >&2
    exit 2
    ;;
esac

# A desktop without these tools finds the change at the next login.
update-mime-database "$data/mime" 2>/dev/null || true
update-desktop-database "$data/applications" 2>/dev/null || true
echo "$news"
