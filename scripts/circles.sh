#!/bin/sh
# Usage: circles.sh OBJECT... Fails if files of server/, or its folders, use each other in a circle.
# The objects lie as their sources do, under some .../server/.
set -eu

# Lines of "USER DEFINER SYMBOL".
symbols=$(nm -A -P -g "$@")
uses=$(echo "$symbols" | sed 's|^.*server/|server/|; s|\.o: |.c |' | awk '
    $3 == "U" { user[NR] = $1; used[NR] = $2; next }
    { definer[$2] = $1 }
    END { for (i in used) if (used[i] in definer) print user[i], definer[used[i]], used[i] }' | sort)

# Usage: check WHAT SED_SCRIPT. The script turns a file's path into the name of what it counts as.
check() {
    edges=$(echo "$uses" | sed -E "h; s/ [^ ]+\$//; $2; G; s/\n/ /")
    # tsort complains with a line for each member of a circle.
    members=$(echo "$edges" | cut -d ' ' -f 1,2 | tsort 2>&1 >/dev/null | grep -o 'server/.*' | xargs)
    [ -n "$members" ] || return 0
    echo "These $1 use each other in a circle. Move code so that each only calls down:"
    echo "$edges" | awk -v members=" $members " '
        $1 != $2 && index(members, " " $1 " ") && index(members, " " $2 " ") && !seen[$1, $2]++ {
            print "  " $3 " uses " $5 " of " $4
        }'
    status=1
}

status=0
check files ""
# The lists of games and a round's choice stand above each game's folder, and the rest of games/ below.
check folders 's,games/(built_in|registry|round_choice)\.c,games/registry/,g; s|[^/ ]+\.c||g'
exit $status
