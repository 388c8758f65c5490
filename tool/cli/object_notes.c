// A note is a mark, then shell-quoted words, then a NUL. It is found by its mark, so that objects
// and archives are read alike.
#include "cli/object_notes.h"

#include "base/paths.h"
#include "base/process.h"
#include "base/strings.h"
#include "output/files.h"

#include <string.h>

static const char mark[] = "\ncutover-nvcc object note, version 1\n";

enum { WORD_STATE, WORD_FOLDER, WORD_SOURCE, WORD_ARGUMENTS };

static bool add_section(const char *object, const GString *notes, const char *scratch,
                        GError **error) {
    g_autofree char *file = g_build_filename(scratch, "note", NULL);
    g_autofree char *section = g_strconcat(".cutover=", file, NULL);
    g_autoptr(GPtrArray) command = strings_create();
    strings_add(command, "objcopy", "--add-section", section, "--set-section-flags",
                ".cutover=readonly,exclude", "--", object);
    return g_file_set_contents(file, notes->str, (gssize)notes->len + 1, error) &&
           process_run(command, error) == 0;
}

bool object_note_add(const char *object, const char *const *arguments, const char *source,
                     bool is_waiting, const char *scratch, GError **error) {
    g_autofree char *folder = path_resolve(".", NULL), *path = path_resolve(source, NULL);
    g_autoptr(GPtrArray) words = strings_create();
    strings_add(words, is_waiting ? "waiting" : "compiled", folder, path);
    strings_add_all(words, arguments);
    g_autoptr(GString) note = g_string_new(mark);
    for (unsigned i = 0; i < words->len; i++) {
        g_autofree char *quoted = g_shell_quote(words->pdata[i]);
        g_string_append_printf(note, " %s", quoted);
    }
    return add_section(object, note, scratch, error);
}

bool object_note_add_finished(const char *object, const GPtrArray *notes, const char *scratch,
                              GError **error) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (unsigned i = 0; i < notes->len; i++) {
        const ObjectNote *note = notes->pdata[i];
        if (note->is_waiting) {
            g_string_append_printf(text, "%s 'finished'%s", mark, note->words);
            g_string_append_c(text, '\0');
        }
    }
    return add_section(object, text, scratch, error);
}

static void object_note_destroy(ObjectNote *note) {
    invocation_destroy(note->invocation);
    g_free(note->words);
    g_free(note->source);
    g_free(note);
}

static void parse_note(GPtrArray *notes, const char *text) {
    g_auto(GStrv) words = NULL;
    int count;
    if (!g_shell_parse_argv(text, &count, &words, NULL) || count < WORD_ARGUMENTS)
        return;
    const char *rest = text + strcspn(text + 1, " ") + 1;
    const bool is_waiting = strcmp(words[WORD_STATE], "waiting") == 0;
    // An archive may be named twice, and a device link repeats the notes that it finished.
    for (unsigned i = 0; i < notes->len; i++) {
        ObjectNote *earlier = notes->pdata[i];
        if (g_str_equal(earlier->words, rest)) {
            earlier->is_waiting &= is_waiting;
            return;
        }
    }
    ObjectNote *note = g_new(ObjectNote, 1);
    *note = (ObjectNote){invocation_create(words[WORD_FOLDER]), g_strdup(rest),
                         g_strdup(words[WORD_SOURCE]), is_waiting};
    invocation_read(note->invocation, (const char *const *)words + WORD_ARGUMENTS, NULL);
    g_ptr_array_add(notes, note);
}

static void read_notes(GPtrArray *notes, const char *path) {
    g_autoptr(GBytes) bytes = file_read(path, NULL);
    size_t size = 0;
    const char *data = bytes ? g_bytes_get_data(bytes, &size) : NULL;
    for (const char *note; size > 0 && (note = memmem(data, size, mark, strlen(mark)));) {
        note += strlen(mark);
        size -= (size_t)(note - data);
        data = note;
        g_autofree char *text = g_strndup(note, strnlen(note, size));
        parse_note(notes, text);
    }
}

GPtrArray *object_notes_read(const Invocation *link) {
    GPtrArray *notes = g_ptr_array_new_with_free_func((GDestroyNotify)object_note_destroy);
    for (unsigned i = 0; i < link->inputs->len; i++)
        if (string_is_any(path_extension(link->inputs->pdata[i]), ".o", ".obj", ".a"))
            read_notes(notes, link->inputs->pdata[i]);
    const GPtrArray *flags = link->link_flags;
    for (unsigned i = 0; i < flags->len; i++) {
        for (unsigned j = 0; g_str_has_prefix(flags->pdata[i], "-l") && j < flags->len; j++) {
            const char *library = flags->pdata[i], *folder = flags->pdata[j];
            g_autofree char *archive = g_strdup_printf("%s/lib%s.a", folder + 2, library + 2);
            if (g_str_has_prefix(folder, "-L"))
                read_notes(notes, archive);
        }
    }
    return notes;
}
