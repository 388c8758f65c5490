// Chooses the definitions that every unit can take by name, moves them, and drops their copies.
#include "arrange/both_sides.h"

#include "../runtime-helpers/kernel_text/shared.h"
#include "arrange/arrange.h"
#include "arrange/definitions.h"
#include "base/paths.h"
#include "base/strings.h"
#include "device/passes/edit.h"
#include "device/print/draft.h"
#include "device/print/opencl_dialect.h"
#include "host/kernels/checks.h"
#include "project/names.h"

typedef struct {
    Migration *migration;
    GeneratedFile *file;
    char *checks;
    Draft *draft;
    const char *printed; // The part of the file's text that is the draft.
    GHashTable *pieces;  // By name, but for assertions.
    GHashTable *words;   // All that the file mentions.
    GHashTable *checked; // The names that `checks` has lines for, and whose uses follow them.
    GHashTable *settled; // Those among them of which only one definition is left.
} Kernels;

typedef struct {
    const SourceFile *file;
    char *path; // Of its shared header.
    GPtrArray *definitions;
    GPtrArray *units; // Of Kernels: those that include it.
} Source;

typedef struct {
    IrModule *module;
    GPtrArray *units, *sources;
    GHashTable *headers; // Of SourceFile: all that any unit includes.
} Project;

static void kernels_destroy(Kernels *unit) {
    g_free(unit->checks);
    g_hash_table_unref(unit->pieces);
    g_hash_table_unref(unit->words);
    g_hash_table_unref(unit->checked);
    g_hash_table_unref(unit->settled);
    g_free(unit);
}

static void source_destroy(Source *source) {
    g_free(source->path);
    g_ptr_array_unref(source->definitions);
    g_ptr_array_unref(source->units);
    g_free(source);
}

static void add_words(GHashTable *set, const char *text) {
    for (struct cto_span token = cto_token_at(text); *token.begin; token = cto_token_at(token.end))
        g_hash_table_add(set, g_strndup(token.begin, (size_t)(token.end - token.begin)));
}

static char *checked_name(const char *line) {
    line += strlen(CHECK_START);
    return g_strndup(line, strcspn(line, ","));
}

static char *take_checks(Migration *migration) {
    for (unsigned i = 0; i < migration->generated->len; i++) {
        GeneratedFile *file = migration->generated->pdata[i];
        if (file->role != GENERATED_CHECKS)
            continue;
        char *text = g_steal_pointer(&file->text);
        g_ptr_array_remove_index(migration->generated, i);
        return text;
    }
    return g_strdup("");
}

static void read_unit(Project *project, Migration *migration) {
    for (unsigned i = 1; i < migration->files->len; i++)
        g_hash_table_add(project->headers, migration->files->pdata[i]);
    g_autofree char *checks = take_checks(migration);
    IR_FOR_EACH (GeneratedFile, file, migration->generated) {
        if (!file->draft || !checks)
            continue;
        Kernels *unit = g_new(Kernels, 1);
        Draft *draft = draft_unpack(project->module, file->draft);
        *unit = (Kernels){migration,
                          file,
                          g_steal_pointer(&checks),
                          draft,
                          draft_write(project->module, draft),
                          g_hash_table_new(g_str_hash, g_str_equal),
                          string_set_create(),
                          string_set_create(),
                          string_set_create()};
        IR_FOR_EACH (Piece, piece, draft->pieces)
            if (piece->kind != PIECE_ASSERTIONS)
                g_hash_table_insert(unit->pieces, (void *)piece->name, piece);
        add_words(unit->words, unit->printed);
        for (const char *line = unit->checks; *line; line = strchr(line, '\n') + 1)
            if (g_str_has_prefix(line, CHECK_START) &&
                !g_strstr_len(line, (gssize)strcspn(line, "\n") + 1, CHECK_WORKED_OUT))
                g_hash_table_add(unit->checked, checked_name(line));
        g_ptr_array_add(project->units, unit);
    }
}

// A header above or beside the sources' folders may be one that the project installs.
static bool may_split(const Kernels *unit, const SourceFile *file, bool splits_headers) {
    const SourceFile *own = unit->migration->files->pdata[0];
    g_autofree char *folder = g_path_get_dirname(own->path);
    const char *way = path_inside(file->path, folder);
    return file == own || (splits_headers && way && !g_str_has_prefix(way, "include/"));
}

// An #include in a file that is reached through a link would start from the link's folder.
static bool can_name(const Kernels *unit, const SourceFile *file, const char *path) {
    IR_FOR_EACH (const char, included, unit->migration->included) {
        g_autofree char *target =
            g_file_test(included, G_FILE_TEST_IS_SYMLINK) ? path_resolve(included, NULL) : NULL;
        if (g_strcmp0(target, file->path) == 0)
            return false;
    }
    g_autofree char *folder = g_path_get_dirname(unit->file->path);
    g_autofree char *way = path_relative(path, folder);
    return !strpbrk(way, "\"\\\n\r") && !strstr(way, "??");
}

static void find_sources(Project *project, bool splits_headers) {
    g_autoptr(GHashTable) by_file = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) paths = string_set_create();
    IR_FOR_EACH (Kernels, unit, project->units) {
        IR_FOR_EACH (const SourceFile, file, unit->migration->files) {
            if (!may_split(unit, file, splits_headers) || g_hash_table_contains(by_file, file))
                continue;
            char *path = path_with_extension(file->path, CTO_SHARED_SUFFIX);
            if (!string_set_add(paths, path) || g_file_test(path, G_FILE_TEST_EXISTS)) {
                g_free(path);
                path = g_strconcat(file->path, CTO_SHARED_SUFFIX, NULL);
            }
            Source *source = g_new(Source, 1);
            *source = (Source){file, path, definitions_find(file), g_ptr_array_new()};
            g_hash_table_insert(by_file, (void *)file, source);
            g_ptr_array_add(project->sources, source);
        }
    }
    IR_FOR_EACH (Kernels, unit, project->units) {
        IR_FOR_EACH (const SourceFile, file, unit->migration->files) {
            Source *source = g_hash_table_lookup(by_file, file);
            if (source)
                g_ptr_array_add(source->units, unit);
            if (source && source->definitions->len && !can_name(unit, file, source->path))
                g_ptr_array_set_size(source->definitions, 0);
        }
    }
}

// With the comment that follows it on its line.
static SourceRange extent_of(const Definition *definition) {
    SourceRange range = token_span(definition->first, definition->last);
    const char *text = range.file->text, *rest = text + range.end + strspn(text + range.end, " \t");
    if (g_str_has_prefix(rest, "/*") && strstr(rest + 2, "*/"))
        range.end = (unsigned)(strstr(rest + 2, "*/") + 2 - text);
    return range;
}

static bool comes_from(const Piece *piece, const Definition *definition) {
    const SourceRange range = extent_of(definition);
    return g_strcmp0(piece->origin.file, range.file->path) == 0 &&
           piece->origin.line >= source_line(source_begin(range)) &&
           piece->origin.line <= source_line(source_end(range));
}

// The printer has not had to rename a field, nor to place one.
static bool is_as_written(const Piece *piece, const Definition *definition) {
    g_autoptr(GHashTable) words = string_set_create();
    IR_FOR_EACH (const Line, line, piece->lines) {
        if (strstr(line->text, "__attribute__") || strstr(line->text, "cto_padding"))
            return false;
        add_words(words, line->text);
    }
    IR_FOR_EACH (const char, field, definition->fields)
        if (!g_hash_table_contains(words, field))
            return false;
    return true;
}

static bool is_edited(const Kernels *unit, const Definition *definition) {
    const SourceRange range = extent_of(definition);
    const GPtrArray *edits = edits_all(unit->migration->edits);
    IR_FOR_EACH (const Edit, edit, edits)
        if (edit->range.file == range.file && edit->range.end > range.begin &&
            edit->range.begin < range.end)
            return true;
    return false;
}

// Whether some unit's kernels use it, and none would lose anything by taking the source's text.
static bool suits_all(const Source *source, const Definition *definition) {
    bool is_used = false;
    IR_FOR_EACH (const Kernels, unit, source->units) {
        IR_FOR_EACH (const char, name, definition->names) {
            const Piece *piece = g_hash_table_lookup(unit->pieces, name);
            const bool is_checked = g_hash_table_contains(unit->checked, name);
            if (piece ? !comes_from(piece, definition) ||
                            (!is_checked && piece->kind != PIECE_ALIAS) ||
                            (piece->kind == PIECE_RECORD && !is_as_written(piece, definition))
                      : g_hash_table_contains(unit->words, name) ||
                            opencl_dialect.vocabulary.reservation(name) != NAME_FREE)
                return false;
            is_used |= is_checked;
        }
    }
    IR_FOR_EACH (const Kernels, unit, source->units)
        is_used = is_used && !is_edited(unit, definition);
    return is_used;
}

static Definition *find_need(const Project *project, const Source *user, const char *name) {
    IR_FOR_EACH (const Source, source, project->sources) {
        IR_FOR_EACH (Definition, definition, source->definitions) {
            bool is_seen = strings_contain(definition->names, name);
            IR_FOR_EACH (const Kernels, unit, user->units)
                is_seen = is_seen && g_ptr_array_find(source->units, unit, NULL);
            if (is_seen)
                return definition;
        }
    }
    return NULL;
}

// Returns whether it learnt anything that could rule out others.
static bool drop_unsupported(const Project *project, Source *source) {
    bool has_news = false;
    for (unsigned i = source->definitions->len; i-- > 0;) {
        Definition *definition = source->definitions->pdata[i];
        bool is_met = true;
        IR_FOR_EACH (const char, name, definition->needs) {
            const Definition *need = find_need(project, source, name);
            is_met = is_met && need;
            has_news |= need && need->is_wider && !definition->is_wider;
            definition->is_wider |= need && need->is_wider;
        }
        if (is_met && !(definition->is_int && definition->is_wider))
            continue;
        g_ptr_array_remove_index(source->definitions, i);
        has_news = true;
    }
    return has_news;
}

static void choose_definitions(const Project *project) {
    IR_FOR_EACH (Source, source, project->sources) {
        GPtrArray *definitions = source->definitions;
        for (unsigned i = 0; i < definitions->len;) {
            const Definition *definition = definitions->pdata[i], *first = definitions->pdata[0];
            if (definition->section == first->section && suits_all(source, definition))
                i++;
            else
                g_ptr_array_remove_index(definitions, i);
        }
    }
    for (bool has_news = true; has_news;) {
        has_news = false;
        IR_FOR_EACH (Source, source, project->sources)
            has_news |= drop_unsupported(project, source);
    }
}

static bool host_mentions(const Migration *migration, const Definition *definition,
                          const char *name) {
    IR_FOR_EACH (const SourceFile, file, migration->files)
        for (const Token *token = tokens_of(file); token->kind != TOKEN_END; token++)
            if ((token_is(token, name) || token_is(token, "##")) &&
                !source_contains(extent_of(definition), source_begin(token->range)) &&
                !edits_cover(migration->edits, source_begin(token->range)))
                return true;
    const GPtrArray *edits = edits_all(migration->edits);
    IR_FOR_EACH (const Edit, edit, edits)
        if (edit_mentions(edit->text, name))
            return true;
    return false;
}

// What only kernels use of a unit's own file stays in the kernel file, and leaves the host's.
static void remove_kernels_own(const Source *source) {
    unsigned removed_from = source->file->length;
    for (unsigned i = source->definitions->len; i-- > 0;) {
        const Definition *definition = source->definitions->pdata[i];
        bool is_used = false;
        IR_FOR_EACH (const Kernels, unit, source->units)
            IR_FOR_EACH (const char, name, definition->names)
                is_used = is_used || host_mentions(unit->migration, definition, name);
        if (is_used)
            continue;
        SourceRange range = with_surroundings(extent_of(definition));
        range.end = MIN(range.end, removed_from);
        removed_from = range.begin;
        IR_FOR_EACH (const Kernels, unit, source->units) {
            edits_replace(unit->migration->edits, range, "");
            IR_FOR_EACH (const char, name, definition->names)
                string_set_add(unit->settled, name);
        }
        g_ptr_array_remove_index(source->definitions, i);
    }
}

static bool is_blank_line(const SourceFile *file, unsigned offset) {
    const char *line = file->text + source_line_range((SourceLocation){file, offset}).begin;
    return strchr("\r\n", line[strspn(line, " \t")]);
}

// The first of them gives its place to the #include.
static void split_source(const Source *source) {
    Migration *migration = ((const Kernels *)source->units->pdata[0])->migration;
    const SourceFile *file = source->file;
    g_autoptr(GString) moved = g_string_new(NULL);
    g_autofree char *include = g_strdup_printf("#include \"%s\"\n", path_name(source->path));
    unsigned previous_end = 0;
    IR_FOR_EACH (const Definition, definition, source->definitions) {
        SourceRange range = with_surroundings(extent_of(definition));
        range.begin = MAX(range.begin, previous_end);
        g_autofree char *text = g_strchomp(source_copy(range));
        g_string_append_printf(
            moved, "%s%s\n", moved->len && is_blank_line(file, range.begin - 1) ? "\n" : "", text);
        if (!previous_end && is_blank_line(file, range.end - 1))
            range.end = source_line_range((SourceLocation){file, range.end - 1}).begin;
        edits_replace(migration->edits, range, previous_end ? "" : include);
        previous_end = range.end;
    }
    g_string_replace(moved, "\r\n", "\n", 0);
    g_autofree char *name = g_strdelimit(g_strdup(path_name(file->path)), "\n\r", ' ');
    g_autofree char *notice = arrange_notice(file);
    g_autofree char *text = g_strdup_printf(
        "%s// What host code and kernels share of %s.\n"
        "// Both read it, so it can hold only macros, constants, enums and structs of numbers.\n"
        "#ifdef CTO_EMBED_SHARED\nCTO_EMBED_HEADER(1)\n#else\n\n%s\n#endif\n",
        notice, name, moved->str);
    migration_add_file(migration, source->path, text, GENERATED_HEADER);
}

// Adds the names that the unit gets to `shared`, and the lines that give them to `text`.
static void append_includes(const Project *project, const Kernels *unit, GHashTable *shared,
                            GString *text) {
    g_autofree char *folder = g_path_get_dirname(unit->file->path);
    g_autoptr(GString) lines = g_string_new(NULL);
    bool is_used = false;
    IR_FOR_EACH (const Source, source, project->sources) {
        if (!source->definitions->len || !g_ptr_array_find(source->units, unit, NULL))
            continue;
        IR_FOR_EACH (const Definition, definition, source->definitions) {
            IR_FOR_EACH (const char, name, definition->names) {
                string_set_add(shared, name);
                string_set_add(unit->settled, name);
                is_used |= g_hash_table_contains(unit->pieces, name);
            }
        }
        g_autofree char *way = path_relative(source->path, folder);
        g_autofree char *line = g_strdup_printf("#include \"%s\"\n", way);
        g_string_prepend(lines, line); // A header comes after what it includes.
    }
    if (is_used)
        g_string_append_printf(text, "#define CTO_EMBED_SHARED\n%s\n", lines->str);
}

// Returns the line that includes them, or "". The caller frees it.
static char *write_checks(const Kernels *unit) {
    g_autoptr(GString) lines = g_string_new(NULL), host_lines = g_string_new(NULL);
    for (const char *line = unit->checks; *line; line = strchr(line, '\n') + 1) {
        g_autofree char *whole = g_strndup(line, strcspn(line, "\n") + 1);
        g_autofree char *name = g_str_has_prefix(line, CHECK_START) ? checked_name(line) : NULL;
        if (!name)
            g_string_append(host_lines, whole);
        else if (!g_hash_table_contains(unit->settled, name) &&
                 !g_str_has_suffix(whole, CHECK_WITHOUT_HOST))
            g_string_append(lines, whole);
    }
    if (!lines->len && !host_lines->len)
        return g_strdup("");
    g_autofree char *path = names_generated_file(unit->file->path, NAMES_CHECKS_SUFFIX);
    g_autofree char *way = names_generated_file(path_name(unit->file->path), NAMES_CHECKS_SUFFIX);
    g_autofree char *text =
        g_strdup_printf(CHECKS_OPENING "%s#else\n#endif\n%s", host_lines->str, lines->str);
    migration_add_file(unit->migration, path, text, GENERATED_INCLUDED);
    return g_strdup_printf("#include \"%s\"\n", way);
}

static void write_unit(const Project *project, const Kernels *unit) {
    g_autoptr(GHashTable) shared = string_set_create();
    GString *text = g_string_new(NULL);
    append_includes(project, unit, shared, text);
    GPtrArray *pieces = unit->draft->pieces;
    for (unsigned i = pieces->len; i-- > 0;) {
        const Piece *piece = pieces->pdata[i];
        if (g_hash_table_contains(piece->kind == PIECE_ASSERTIONS ? unit->checked : shared,
                                  piece->name))
            g_ptr_array_remove_index(pieces, i);
    }
    GeneratedFile *file = unit->file;
    const char *start = strstr(file->text, unit->printed);
    g_autofree char *checks = write_checks(unit);
    g_string_append_printf(text, "%.*s%s%s%s", (int)(start - file->text), file->text,
                           draft_write(project->module, unit->draft), start + strlen(unit->printed),
                           checks);
    g_free(file->text);
    file->text = g_string_free(text, false);
    g_bytes_unref(file->draft);
    file->draft = draft_pack(unit->draft);
}

void both_sides_arrange(const GPtrArray *migrations, bool splits_headers) {
    g_autoptr(GPtrArray) units = g_ptr_array_new_with_free_func((GDestroyNotify)kernels_destroy);
    g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func((GDestroyNotify)source_destroy);
    g_autoptr(GHashTable) headers = g_hash_table_new(NULL, NULL);
    Project project = {ir_module_create(), units, sources, headers};
    IR_FOR_EACH (Migration, migration, migrations)
        read_unit(&project, migration);
    find_sources(&project, splits_headers);
    choose_definitions(&project);
    IR_FOR_EACH (const Source, source, sources) {
        if (!g_hash_table_contains(headers, source->file))
            remove_kernels_own(source);
        if (source->definitions->len)
            split_source(source);
    }
    IR_FOR_EACH (const Kernels, unit, units)
        write_unit(&project, unit);
    ir_module_destroy(project.module);
}
