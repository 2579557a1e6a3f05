# The names of scenarios, sides, players and rule sets. It fails where no name is wanted.
_adelante_names() {
    local pair
    local -a sides
    for pair in @SIDES@; do
        (( ${words[(Ie)${pair%:*}]} )) && sides+=(${pair#*:})
    done
    [[ $PREFIX == -* ]] && return 1
    case $words[CURRENT-1] in
        --player) if (( ${words[(Ie)join]} )) || compset -P '*='; then compadd @WHO@; else compadd -S = -a sides; fi ;;
        --as) compadd -a sides ;;
        odds|--rules) compadd @RULES@ ;;
        play|edit|serve|simulate|render|check|--from)
            _alternative 'scenarios:built-in scenario:(@SCENARIOS@)' 'files:file:_files' ;;
        *) return 1 ;;
    esac
    return 0
}
