#compdef wager
# Completion for wager. The options come from its own help.

if ((CURRENT == 2)); then
    compadd build run flash check test new lsp targets as-fpc help
elif compset -P '--target='; then
    compadd -- $(wager targets | cut -d ' ' -f 1)
elif [[ $PREFIX == -* ]]; then
    compadd -- $(wager $words[2] --help 2>/dev/null | grep -o -- '--[a-z-]\+')
else
    _files -g '*.(pas|pp|lpr|dpr|lpi|lpk|py)'
fi
