
# The names of scenarios, sides, players and rule sets.
function __fish_adelante_after
    contains -- (commandline -opc)[-1] $argv
end

function __fish_adelante_sides
    for pair in @SIDES@
        set -l parts (string split : $pair)
        contains -- $parts[1] (commandline -opc); and echo $parts[2]
    end
end

function __fish_adelante_players
    printf '%s\n' (__fish_adelante_sides)=(string split ' ' '@WHO@')
end

complete -c adelante -n '__fish_adelante_after play edit serve simulate render check' -a '@SCENARIOS@'
complete -c adelante -n '__fish_adelante_after odds' -f -a '@RULES@'
complete -c adelante -n '__fish_adelante_after completions' -f -a 'bash elvish fish powershell zsh'
complete -c adelante -n '__fish_seen_subcommand_from new' -l from -r -a '@SCENARIOS@'
complete -c adelante -n '__fish_seen_subcommand_from new' -l rules -x -a '@RULES@'
complete -c adelante -n '__fish_seen_subcommand_from render' -l as -x -a '(__fish_adelante_sides)'
complete -c adelante -n '__fish_seen_subcommand_from play simulate' -l player -x -a '(__fish_adelante_players)'
complete -c adelante -n '__fish_seen_subcommand_from join' -l player -x -a '@WHO@'
