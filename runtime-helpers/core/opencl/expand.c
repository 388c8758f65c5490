/* Makes one text of a kernel source and the embedded files that it includes.
 *
 * Drivers disagree about include paths and leave headers out of their cache keys, so they get no
 * #include of ours. A line `#include "path"` is replaced by the embedded file of that path, beside
 * the including file or from the root; #line marks keep the compiler's messages true. A path that
 * is not embedded is left for the compiler, since it may stand in a dead branch. */
#include "core/opencl/context.h"
#include "core/opencl/embedded.h"

#include <stdlib.h>
#include <string.h>

/* The chain of files being copied, innermost first. */
struct frame {
    const struct cto_embedded_file *file;
    const struct frame *includer;
};

/* Finds the file whose path is the first `folder_length` bytes of `folder` and then `name`. */
static const struct cto_embedded_file *find_file(const char *folder, size_t folder_length,
                                                 const char *name, size_t name_length) {
    for (const struct cto_embedded_file *file = cto_embedded_files; file->path; file++)
        if (strlen(file->path) == folder_length + name_length &&
            memcmp(file->path, folder, folder_length) == 0 &&
            memcmp(file->path + folder_length, name, name_length) == 0)
            return file;
    return NULL;
}

static const char *skip_blanks(const char *text) { return text + strspn(text, " \t"); }

/* What follows the directive `name` on this line, or NULL if the line is something else. */
static const char *directive_argument(const char *line, const char *name) {
    line = skip_blanks(line);
    if (*line != '#')
        return NULL;
    line = skip_blanks(line + 1);
    return strncmp(line, name, strlen(name)) == 0 ? skip_blanks(line + strlen(name)) : NULL;
}

static const struct cto_embedded_file *included_file(const char *line, const char *includer) {
    const char *argument = directive_argument(line, "include");
    if (!argument || *argument != '"')
        return NULL;
    const char *name = argument + 1, *last_slash = strrchr(includer, '/');
    size_t length = strcspn(name, "\"\n");
    const struct cto_embedded_file *beside =
        last_slash ? find_file(includer, (size_t)(last_slash + 1 - includer), name, length) : NULL;
    return beside ? beside : find_file("", 0, name, length);
}

static bool is_being_copied(const struct frame *frame, const struct cto_embedded_file *file) {
    while (frame && frame->file != file)
        frame = frame->includer;
    return frame != NULL;
}

/* The folder in which a program was built is left out, so that it is no part of a cache key. */
static void mark_line(FILE *output, int number, const char *path) {
    if (*path == '/')
        path = strrchr(path, '/') + 1;
    fprintf(output, "#line %d \"", number);
    for (; *path; path++)
        fputc(strchr("\"\\\r\n", *path) ? '_' : *path, output);
    fputs("\"\n", output);
}

static void copy_file(FILE *output, const struct frame *frame) {
    const char *path = frame->file->path, *line = frame->file->text;
    if (strncmp(line, "\xEF\xBB\xBF", 3) == 0)
        line += 3;
    mark_line(output, 1, path);
    bool has_includes = false;
    for (int number = 1; *line; number++) {
        size_t length = strcspn(line, "\n");
        const struct cto_embedded_file *included = included_file(line, path);
        if (!included) {
            fwrite(line, 1, length, output);
            fputc('\n', output);
        } else if (!is_being_copied(frame, included)) {
            copy_file(output, &(struct frame){included, frame});
        }
        const char *renumbered = directive_argument(line, "line");
        if (renumbered)
            number = (int)strtol(renumbered, NULL, 10) - 1;
        /* A mark in a skipped branch is skipped too, so the end of a branch needs its own. */
        has_includes |= included != NULL;
        if (included ||
            (has_includes && directive_argument(line, "endif") && !memchr(line, '*', length)))
            mark_line(output, number + 1, path);
        line += length + (line[length] == '\n');
    }
}

char *cto_opencl_expand(const struct cto_source *source) {
    struct cto_embedded_file given = {source->name, source->text};
    const struct cto_embedded_file *file =
        source->text ? &given : find_file("", 0, source->name, strlen(source->name));
    if (!file) {
        cto_report("the kernel source %s is not part of this library", source->name);
        return NULL;
    }
    char *text = NULL;
    size_t size;
    FILE *output = open_memstream(&text, &size);
    if (output)
        copy_file(output, &(struct frame){file, NULL});
    if (output && fclose(output) == 0)
        return text;
    cto_report("out of memory while reading the kernel source %s", source->name);
    free(text);
    return NULL;
}
