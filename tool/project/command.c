// Creates and copies compile commands.
#include "project/command.h"

#include "base/paths.h"
#include "base/strings.h"

#include <string.h>

CompileCommand *compile_command_create(void) {
    CompileCommand *command = g_new0(CompileCommand, 1);
    command->flags = strings_create();
    command->parser_flags = strings_create();
    return command;
}

bool flag_suits_language(const char *flag, Language language) {
    return !g_str_has_prefix(flag, "-std=") || !strstr(flag, "++") == (language == LANGUAGE_C);
}

void compile_command_extend(CompileCommand *command, const CompileCommand *other) {
    for (unsigned i = 0; i < other->flags->len; i++)
        if (!command->path || flag_suits_language(other->flags->pdata[i], command->language))
            strings_add(command->flags, other->flags->pdata[i]);
    strings_extend(command->parser_flags, other->parser_flags);
    command->fast_math |= other->fast_math;
}

CompileCommand *compile_command_for(const CompileCommand *model, const char *path) {
    CompileCommand *command = compile_command_create();
    command->path = g_strdup(path);
    command->language = model->language;
    command->language_given = model->language_given;
    if (!model->path && !model->language_given)
        language_of_path(path, &command->language);
    compile_command_extend(command, model);
    return command;
}

void compile_command_destroy(CompileCommand *command) {
    g_free(command->path);
    g_ptr_array_unref(command->flags);
    g_ptr_array_unref(command->parser_flags);
    g_free(command);
}

bool compile_command_defines(const CompileCommand *command, const char *definition) {
    size_t length = strcspn(definition, "=(");
    for (unsigned i = 0; i < command->flags->len; i++) {
        const char *flag = command->flags->pdata[i];
        if (strcspn(flag, "=(") == length && strncmp(flag, definition, length) == 0)
            return true;
    }
    return false;
}

bool compile_command_switch(const CompileCommand *command, const char *macro, bool otherwise) {
    g_autofree char *prefix = g_strconcat("-D", macro, "=", NULL);
    for (unsigned i = command->flags->len; i-- > 0;) {
        const char *flag = command->flags->pdata[i];
        if (g_str_has_prefix(flag, prefix))
            return string_is_any(flag + strlen(prefix), "true", "1");
    }
    return otherwise;
}

GPtrArray *compile_command_folders(const CompileCommand *command, const char *includer) {
    GPtrArray *folders = strings_create();
    g_ptr_array_add(folders, g_path_get_dirname(includer));
    for (unsigned i = 0; i < command->flags->len; i++)
        if (flag_path(command->flags->pdata[i]))
            strings_add(folders, flag_path(command->flags->pdata[i]));
    strings_add(folders, "/usr/local/include", "/usr/include");
    return folders;
}

const char *flag_path(const char *flag) {
    static const char *const names[] = {"-I", "-isystem", "-include"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_str_has_prefix(flag, names[i]) && g_path_is_absolute(flag + strlen(names[i])))
            return flag + strlen(names[i]);
    return NULL;
}

bool path_is_cuda(const char *path) { return g_ascii_strcasecmp(path_extension(path), ".cu") == 0; }

bool path_is_header(const char *path) {
    return string_is_any(path_extension(path), ".h", ".cuh", ".hpp", ".hh", ".hxx", ".inl");
}

bool language_of_path(const char *path, Language *language) {
    const char *extension = path_extension(path);
    if (path_is_cuda(path))
        *language = LANGUAGE_CUDA;
    else if (strcmp(extension, ".c") == 0)
        *language = LANGUAGE_C;
    else if (string_is_any(extension, ".cpp", ".cc", ".cxx", ".c++", ".C"))
        *language = LANGUAGE_CXX;
    else
        return false;
    return true;
}
