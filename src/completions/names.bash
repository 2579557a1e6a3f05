
# The names of scenarios, sides, players and rule sets. The options are left to the function above.
# Where it offers nothing, the shell offers files.
_adelante_names() {
    local cur=$2 before=${COMP_LINE:0:COMP_POINT} sides='' pair file
    before=${before%"$cur"}
    for pair in @SIDES@; do
        [[ " $COMP_LINE " == *" ${pair%:*} "* ]] && sides+=" ${pair#*:}"
    done
    COMPREPLY=()
    if [[ $cur == -* ]]; then
        _adelante "$@"
    elif [[ $before =~ \ --player[\ =]+[^\ =]+=$ ]]; then
        COMPREPLY=($(compgen -W '@WHO@' -- "$cur"))
    elif [[ $before =~ \ join\ (.*\ )?--player[\ =]+$ ]]; then
        COMPREPLY=($(compgen -W '@WHO@' -- "$cur"))
    elif [[ $before =~ \ --player[\ =]+$ ]]; then
        COMPREPLY=($(compgen -S = -W "$sides" -- "$cur"))
        compopt -o nospace 2>/dev/null
    elif [[ $before =~ \ --as[\ =]+$ ]]; then
        COMPREPLY=($(compgen -W "$sides" -- "$cur"))
    elif [[ $before =~ \ (odds|--rules)[\ =]+$ ]]; then
        COMPREPLY=($(compgen -W '@RULES@' -- "$cur"))
    elif [[ $before =~ \ (play|edit|serve|simulate|render|check|--from)[\ =]+$ ]]; then
        COMPREPLY=($(compgen -W '@SCENARIOS@' -- "$cur"))
        [[ ${#COMPREPLY[@]} == 0 ]] && return
        while IFS= read -r file; do COMPREPLY+=("$file"); done < <(compgen -f -- "$cur")
        compopt -o filenames 2>/dev/null
    elif [[ $COMP_CWORD == 1 || $3 == completions || $3 == help ]]; then
        _adelante "$@"
    fi
    return 0
}
complete -F _adelante_names -o bashdefault -o default adelante
