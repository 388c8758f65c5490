// The answer is kept among the parser's flags, which every copy of a command takes along.
#include "project/default_stream.h"

#include "base/strings.h"

// rules/cmake/cmake.yaml makes this of --default-stream per-thread. It is for CUDA files alone.
#define CMAKE_FLAG "-DCUTOVER_CUDA_PER_THREAD"
#define SETTLED_FLAG "-DCUTOVER_PER_THREAD"

void default_stream_settle(GPtrArray *commands) {
    g_autoptr(GHashTable) with_legacy = string_set_create();
    for (unsigned i = 0; i < commands->len; i++) {
        CompileCommand *command = commands->pdata[i];
        for (unsigned place;
             g_ptr_array_find_with_equal_func(command->flags, CMAKE_FLAG, g_str_equal, &place);) {
            g_ptr_array_remove_index(command->flags, place);
            if (command->language == LANGUAGE_CUDA)
                strings_add_once(command->flags, "-D" PER_THREAD_STREAM_MACRO);
        }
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
