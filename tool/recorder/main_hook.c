// The library that every program of a recorded build preloads. Where that program is a compiler or
// one of binutils, it hands over to the recorder before main. So it does not matter by what path,
// script or wrapper the build reached the tool.
#include "recorder/places.h"

#include <limits.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char tools[] =
    "(^|[-/])(nvcc|g?cc|[gc]\\+\\+|clang(\\+\\+)?|icp?[cx]|nvc(\\+\\+)?|gfortran|ld|ar|strip|nm|"
    "objcopy|objdump|readelf|size|patchelf)(-[0-9.]+)?$";

__attribute__((constructor)) static void hand_over(int count, char **arguments) {
    regex_t pattern;
    if (count < 1 || !getenv(RECORDER_VARIABLE) ||
        regcomp(&pattern, tools, REG_EXTENDED | REG_NOSUB) != 0)
        return;
    const int is_tool = regexec(&pattern, arguments[0], 0, NULL, 0) == 0;
    regfree(&pattern);
    char program[PATH_MAX];
    if (!is_tool || !realpath("/proc/self/exe", program))
        return;
    char **command = calloc((size_t)count + 4, sizeof *command);
    if (command) {
        memcpy(command, (char *[]){RECORDER_PROGRAM, "--tool", program}, 3 * sizeof *command);
        memcpy(command + 3, arguments, (size_t)count * sizeof *command);
        execv(*command, command);
    }
    perror(RECORDER_PROGRAM);
    _exit(EXIT_FAILURE);
}
