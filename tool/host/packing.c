// Packs a migration as a GVariant, which any bytes can be read as without harm. Files are listed
// once, with a digest, and locations name them by index. Text is stored as bytes, not as UTF-8.
#include "host/packing.h"

#include <string.h>

enum { FORMAT_VERSION = 4, NO_FILE = -1 };

#define FILES "a(ayay)"
#define EDITS "a(iuuay)"
#define DIAGNOSTICS "a(iuuayay)"
#define GENERATED "a(ayayuay)"
#define USES "a(iuayb)"
#define REACHED "a(iu)"
#define FORMAT "(uub" FILES EDITS DIAGNOSTICS GENERATED USES USES REACHED "aay)"

static int file_index(GPtrArray *files, const SourceFile *file) {
    unsigned index = files->len;
    if (file && !g_ptr_array_find(files, file, &index))
        g_ptr_array_add(files, (SourceFile *)file);
    return file ? (int)index : NO_FILE;
}

static GVariant *pack_edits(const Migration *migration, GPtrArray *files) {
    GVariantBuilder list = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE(EDITS));
    const GPtrArray *edits = edits_all(migration->edits);
    for (unsigned i = 0; i < edits->len; i++) {
        const Edit *edit = edits->pdata[i];
        g_variant_builder_add(&list, "(iuu^ay)", file_index(files, edit->range.file),
                              edit->range.begin, edit->range.end, edit->text);
    }
    return g_variant_builder_end(&list);
}

static GVariant *pack_diagnostics(Migration *migration, GPtrArray *files) {
    GVariantBuilder list = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE(DIAGNOSTICS));
    const GPtrArray *diagnostics = diagnostics_sorted(migration->diagnostics);
    for (unsigned i = 0; i < diagnostics->len; i++) {
        const Diagnostic *diagnostic = diagnostics->pdata[i];
        g_variant_builder_add(&list, "(iuu^ay^ay)", file_index(files, diagnostic->location.file),
                              diagnostic->location.offset, diagnostic->severity, diagnostic->name,
                              diagnostic->message);
    }
    return g_variant_builder_end(&list);
}

static GVariant *pack_generated(const Migration *migration) {
    GVariantBuilder list = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE(GENERATED));
    for (unsigned i = 0; i < migration->generated->len; i++) {
        const GeneratedFile *file = migration->generated->pdata[i];
        g_variant_builder_add(
            &list, "(^ay^ayu@ay)", file->path, file->text, file->role,
            file->draft ? g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, file->draft, true)
                        : g_variant_new_array(G_VARIANT_TYPE_BYTE, NULL, 0));
    }
    return g_variant_builder_end(&list);
}

static GVariant *pack_uses(const GPtrArray *uses, GPtrArray *files) {
    GVariantBuilder list = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE(USES));
    for (unsigned i = 0; i < uses->len; i++) {
        const Use *use = uses->pdata[i];
        g_variant_builder_add(&list, "(iu^ayb)", file_index(files, use->location.file),
                              use->location.offset, use->name, use->migrated);
    }
    return g_variant_builder_end(&list);
}

static GVariant *pack_reached(const Migration *migration, GPtrArray *files) {
    GVariantBuilder list = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE(REACHED));
    for (unsigned i = 0; i < migration->reached->len; i++) {
        SourceLocation location = g_array_index(migration->reached, SourceLocation, i);
        g_variant_builder_add(&list, "(iu)", file_index(files, location.file), location.offset);
    }
    return g_variant_builder_end(&list);
}

static GVariant *pack_files(const GPtrArray *files) {
    GVariantBuilder list = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE(FILES));
    for (unsigned i = 0; i < files->len; i++) {
        const SourceFile *file = files->pdata[i];
        g_variant_builder_add(&list, "(^ay^ay)", file->path, source_digest(file));
    }
    return g_variant_builder_end(&list);
}

GBytes *migration_pack(Migration *migration) {
    g_autoptr(GPtrArray) files = g_ptr_array_copy(migration->files, NULL, NULL);
    g_ptr_array_extend(files, migration->consulted, NULL, NULL);
    GVariant *edits = pack_edits(migration, files);
    GVariant *diagnostics = pack_diagnostics(migration, files);
    GVariant *uses = pack_uses(migration->uses, files);
    GVariant *functions = pack_uses(migration->device_functions, files);
    GVariant *reached = pack_reached(migration, files);
    g_autoptr(GVariant) packed = g_variant_ref_sink(g_variant_new(
        "(uub@" FILES "@" EDITS "@" DIAGNOSTICS "@" GENERATED "@" USES "@" USES "@" REACHED "@aay)",
        FORMAT_VERSION, migration->files->len, migration->has_main, pack_files(files), edits,
        diagnostics, pack_generated(migration), uses, functions, reached,
        g_variant_new_bytestring_array((const char *const *)migration->included->pdata,
                                       migration->included->len)));
    return g_variant_get_data_as_bytes(packed);
}

static SourceLocation unpack_location(const GPtrArray *files, int index, unsigned offset) {
    const SourceFile *file = (unsigned)index < files->len ? files->pdata[index] : NULL;
    return (SourceLocation){file, file ? MIN(offset, file->length) : 0};
}

static bool unpack_files(GVariantIter *list, Sources *sources, GPtrArray *files) {
    const char *path, *digest;
    while (g_variant_iter_next(list, "(^&ay^&ay)", &path, &digest)) {
        const SourceFile *file = sources_load(sources, path, NULL);
        if (!file || strcmp(source_digest(file), digest) != 0)
            return false;
        g_ptr_array_add(files, (SourceFile *)file);
    }
    return true;
}

static void unpack_edits(GVariantIter *list, const GPtrArray *files, Migration *migration) {
    int file;
    unsigned begin, end;
    const char *text;
    while (g_variant_iter_next(list, "(iuu^&ay)", &file, &begin, &end, &text)) {
        SourceLocation last = unpack_location(files, file, end);
        if (last.file && begin <= last.offset)
            edits_replace(migration->edits, (SourceRange){last.file, begin, last.offset}, text);
    }
}

static void unpack_diagnostics(GVariantIter *list, const GPtrArray *files, Migration *migration) {
    int file;
    unsigned offset, severity;
    const char *name, *message;
    while (g_variant_iter_next(list, "(iuu^&ay^&ay)", &file, &offset, &severity, &name, &message))
        diagnostics_report(migration->diagnostics, MIN(severity, SEVERITY_ERROR),
                           unpack_location(files, file, offset), name, "%s", message);
}

static void unpack_generated(GVariantIter *list, Migration *migration) {
    unsigned role;
    const char *path, *text;
    for (GVariant *draft; g_variant_iter_next(list, "(^&ay^&ayu@ay)", &path, &text, &role, &draft);
         g_variant_unref(draft))
        migration_add_file(migration, path, text, role)->draft =
            g_variant_get_size(draft) ? g_variant_get_data_as_bytes(draft) : NULL;
}

static void unpack_uses(GVariantIter *list, const GPtrArray *files, GPtrArray *uses) {
    int file;
    unsigned offset;
    const char *name;
    gboolean migrated;
    while (g_variant_iter_next(list, "(iu^&ayb)", &file, &offset, &name, &migrated))
        uses_add(uses, unpack_location(files, file, offset), name, migrated);
}

static void unpack_reached(GVariantIter *list, const GPtrArray *files, Migration *migration) {
    int file;
    unsigned offset;
    while (g_variant_iter_next(list, "(iu)", &file, &offset)) {
        SourceLocation location = unpack_location(files, file, offset);
        g_array_append_val(migration->reached, location);
    }
}

Migration *migration_unpack(GBytes *bytes, Sources *sources) {
    g_autoptr(GVariant) packed =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(FORMAT), bytes, false));
    unsigned version, own_files;
    gboolean has_main;
    g_autoptr(GVariantIter) names = NULL, edits = NULL, diagnostics = NULL, generated = NULL,
                            uses = NULL, functions = NULL, reached = NULL, included = NULL;
    g_variant_get(packed, FORMAT, &version, &own_files, &has_main, &names, &edits, &diagnostics,
                  &generated, &uses, &functions, &reached, &included);
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    if (!g_variant_is_normal_form(packed) || version != FORMAT_VERSION ||
        !unpack_files(names, sources, files) || own_files > files->len)
        return NULL;
    Migration *migration = migration_create();
    migration->has_main = has_main;
    for (unsigned i = 0; i < files->len; i++)
        g_ptr_array_add(i < own_files ? migration->files : migration->consulted, files->pdata[i]);
    unpack_edits(edits, files, migration);
    unpack_diagnostics(diagnostics, files, migration);
    unpack_generated(generated, migration);
    unpack_uses(uses, files, migration->uses);
    unpack_uses(functions, files, migration->device_functions);
    unpack_reached(reached, files, migration);
    for (char *path; g_variant_iter_next(included, "^ay", &path);)
        g_ptr_array_add(migration->included, path);
    return migration;
}
