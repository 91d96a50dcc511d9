#!/bin/sh
# A Gomocup engine for tests: mock.sh STYLE [HABIT [ARGUMENT...]]
# The style "strong" makes five along row 1, "rival" along row 3, and "weak" never makes a row.
style=$1 habit=${2:-none}
shift $(($# > 1 ? 2 : 1))
name=mock taken=' ' deaf=

# This process and its children hold the test's pipe open for as long as they live.
[ -p alive ] && exec 9>alive

choose() {
    case $style in
    strong) row=0 step=1 ;;
    rival) row=2 step=1 ;;
    weak) row=14 step=2 ;;
    esac
    column=0
    while :; do
        case $taken in *" $column,$row "*) ;; *) break ;; esac
        column=$((column + step))
        [ $column -lt 15 ] || column=0 row=$((row - 2))
    done
    taken="$taken$column,$row "
    echo "$column,$row"
}

hang() {
    trap '' INT TERM
    sleep 120 &
    echo >hanging
    wait
}

move() {
    case $habit in
    crash) echo 'out of cheese' >&2 && exit 3 ;;
    mute) exec >&- && hang ;;
    hang) hang ;;
    hang-later) echo >>moves && [ ! -e hanging ] && [ "$(wc -l <moves)" -gt "$1" ] && hang ;;
    slow) sleep "$1" ;;
    flood) yes "$1" ;;
    flood-errors) yes 'the same complaint, over and over and over again' >&2 ;;
    endless-line) yes | tr -d '\n' ;;
    answer) echo "$1" && return ;;
    stray) printf 'Thinking...\n\n\377\376\nMESSAGE 1,1\nbest h8\n' && echo 2,2 >&2 ;;
    deaf) deaf=1 ;;
    remark) echo "MESSAGE $1" ;;
    esac
    choose
}

[ "$habit" = filotto ] && name=Filotto
[ "$habit" = rapfi ] && name=Rapfi
cr=$(printf '\r')
while read -r command rest; do
    command=${command%"$cr"} rest=${rest%"$cr"}
    # As Rapfi may, it drops the command that follows its move.
    [ "$deaf" ] && deaf= && continue
    case $command in
    START)
        case $habit in
        stillborn) exit 1 ;;
        asleep) hang ;;
        refuse) echo 'ERROR unsupported size' && continue ;;
        one-game) [ "$taken" = ' ' ] || exit 1 ;;
        esac
        taken=' ' && echo OK
        ;;
    INFO)
        [ "$habit$rest" = 'slow-startthread_num 1' ] && sleep "$1"
        [ "$habit$rest" = 'pickyrule 9' ] && echo 'ERROR unknown rule'
        ;;
    ABOUT) echo "name=\"$name\", version=\"1\"" ;;
    BOARD) taken=' ' block=board ;;
    SWAP2BOARD) block=swap2 ;;
    [0-9]*) taken="$taken${command%,*} " ;;
    DONE) if [ $block = board ]; then move "$@"; else echo "$1" && shift; fi ;;
    OPENING) echo "OPENING $1" && shift ;;
    BEGIN) move "$@" ;;
    TURN) taken="$taken$rest " && move "$@" ;;
    END) [ "$habit" = immortal ] && hang || exit 0 ;;
    esac
done
