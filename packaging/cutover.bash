# Bash completion for cutover. Where nothing is offered here, bash completes file names.
# shellcheck shell=bash

_cutover() {
    local current=$2 previous=$3 words=
    local common='-I -D -U -std= -p -j --in-root --target --host-language --rule-file --fast-math
        --extra-arg --ignore-build --build-arg --exclude --help'

    case $previous in
    --target) words='opencl c' ;;
    --host-language) words='c++ c' ;;
    --out-root | --in-root | -p | -I | -L)
        mapfile -t COMPREPLY < <(compgen -d -- "$current")
        return
        ;;
    *)
        if ((COMP_CWORD == 1)); then
            words='migrate refresh run analyze build query devices tune --help --version'
        elif [[ $current == -* ]]; then
            case ${COMP_WORDS[1]} in
            migrate) words="$common --out-root --variant --report --vendor-runtime" ;;
            refresh) words='--target -j --accept-copies' ;;
            analyze) words="$common --variant --report" ;;
            run) words="$common -l -L --output" ;;
            build) words='--target --rule-file --extra-arg --' ;;
            query) words='--rule-file' ;;
            devices) words='--check' ;;
            esac
        fi
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -o default -o filenames -F _cutover cutover
