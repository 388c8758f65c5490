// The answer is kept among the parser's flags, which every copy of a command takes along.
#include "project/default_stream.h"

#include "base/strings.h"

#define SETTLED_FLAG "-DCUTOVER_PER_THREAD"

void default_stream_settle(GPtrArray *commands) {
    g_autoptr(GHashTable) with_legacy = string_set_create();
    for (unsigned i = 0; i < commands->len; i++) {
        CompileCommand *command = commands->pdata[i];
        if (!compile_command_defines(command, "-D" PER_THREAD_STREAM_MACRO))
            string_set_add(with_legacy, command->path);
    }
    for (unsigned i = 0; i < commands->len; i++) {
        CompileCommand *command = commands->pdata[i];
        if (!g_hash_table_contains(with_legacy, command->path))
            strings_add(command->parser_flags, SETTLED_FLAG);
    }
}

bool default_stream_is_per_thread(const CompileCommand *command) {
    return strings_contain(command->parser_flags, SETTLED_FLAG);
}
