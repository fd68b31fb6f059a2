# Completion for wager. The options come from its own help, and files from the shell.

_wager() {
    local word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]} choices=
    # The shell splits `--target=i3` into three words.
    [[ $option == = ]] && option=${COMP_WORDS[COMP_CWORD - 2]}
    [[ $word == = ]] && word=
    if ((COMP_CWORD == 1)); then
        choices='build run flash check test new lsp targets as-fpc help'
    elif [[ $word == -* ]]; then
        choices=$(wager "${COMP_WORDS[1]}" --help 2>/dev/null | grep -o -- '--[a-z-]\+')
    else
        case $option in
            --target) choices=$(wager targets | cut -d ' ' -f 1) ;;
            --emit) choices='ir llvm asm obj' ;;
            --widgetset) choices='gtk2 gtk3 qt5 qt6 nogui' ;;
            --kind) choices='console form library' ;;
            --cpu) choices='baseline native' ;;
            --board) choices='chip qemu' ;;
            --tool) choices='espflash esptool' ;;
            --message-format) choices='human fpc json' ;;
        esac
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _wager wager
