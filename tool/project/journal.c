// A step is a file that holds one GVariant, which can be read safely whatever its bytes are.
#include "project/journal.h"

#include "base/error.h"
#include "base/strings.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#define STEP_TYPE "(uubaayaaayau)"

static const size_t texts[] = {offsetof(Step, source), offsetof(Step, output),
                               offsetof(Step, program), offsetof(Step, folder)};
static const size_t lists[] = {offsetof(Step, arguments),    offsetof(Step, environment),
                               offsetof(Step, flags),        offsetof(Step, host_flags),
                               offsetof(Step, device_flags), offsetof(Step, nearby),
                               offsetof(Step, link_flags)};

Step *step_create(StepKind kind) {
    Step *step = g_new0(Step, 1);
    step->kind = kind;
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        G_STRUCT_MEMBER(GPtrArray *, step, lists[i]) = strings_create();
    step->parts = g_array_new(false, false, sizeof(unsigned));
    return step;
}

void step_destroy(Step *step) {
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(G_STRUCT_MEMBER(char *, step, texts[i]));
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_ptr_array_unref(G_STRUCT_MEMBER(GPtrArray *, step, lists[i]));
    g_array_unref(step->parts);
    g_free(step);
}

char *cmake_target_of(const char *object) {
    g_autoptr(GRegex) folder = g_regex_new("CMakeFiles/([\\w.+-]+?)\\.dir/", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(folder, object, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

bool step_is_for_target(const Step *step, const char *target) {
    g_autofree char *own = cmake_target_of(step->output);
    return g_strcmp0(own, target) == 0;
}

static GVariant *pack(const Step *step) {
    GVariantBuilder all_texts, all_lists;
    g_variant_builder_init(&all_texts, G_VARIANT_TYPE("aay"));
    g_variant_builder_init(&all_lists, G_VARIANT_TYPE("aaay"));
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        const char *text = G_STRUCT_MEMBER(char *, step, texts[i]);
        g_variant_builder_add(&all_texts, "^ay", text ? text : "");
    }
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        const GPtrArray *list = G_STRUCT_MEMBER(GPtrArray *, step, lists[i]);
        g_variant_builder_add_value(
            &all_lists, g_variant_new_bytestring_array((const char **)list->pdata, list->len));
    }
    return g_variant_ref_sink(g_variant_new(
        "(uubaayaaay@au)", step->kind, step->language, step->fast_math, &all_texts, &all_lists,
        g_variant_new_fixed_array(G_VARIANT_TYPE_UINT32, step->parts->data, step->parts->len,
                                  sizeof(unsigned))));
}

static Step *unpack(GVariant *packed, unsigned number) {
    unsigned kind, language;
    gboolean fast_math;
    g_autoptr(GVariant) all_texts = NULL, all_lists = NULL, parts = NULL;
    g_variant_get(packed, "(uub@aay@aaay@au)", &kind, &language, &fast_math, &all_texts, &all_lists,
                  &parts);
    if (kind > STEP_PROGRAM || language > LANGUAGE_C ||
        g_variant_n_children(all_texts) != G_N_ELEMENTS(texts) ||
        g_variant_n_children(all_lists) != G_N_ELEMENTS(lists))
        return NULL;
    Step *step = step_create((StepKind)kind);
    step->language = (Language)language;
    step->fast_math = fast_math;
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_variant_get_child(all_texts, i, "^ay", &G_STRUCT_MEMBER(char *, step, texts[i]));
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        g_auto(GStrv) list = NULL;
        g_variant_get_child(all_lists, i, "^aay", &list);
        strings_add_all(G_STRUCT_MEMBER(GPtrArray *, step, lists[i]), (const char *const *)list);
    }
    for (size_t i = 0; i < g_variant_n_children(parts); i++) {
        unsigned part;
        g_variant_get_child(parts, i, "u", &part);
        if (part < number)
            g_array_append_val(step->parts, part);
    }
    return step;
}

bool journal_add(const char *folder, const Step *step, unsigned *number, GError **error) {
    // Appending is atomic, so the length of this file counts the steps.
    g_autofree char *counter = g_build_filename(folder, "count", NULL);
    const int file = open(counter, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    if (file < 0 || write(file, ".", 1) != 1)
        return error_set(error, "cannot write %s: %s", counter, g_strerror(errno));
    *number = (unsigned)lseek(file, 0, SEEK_CUR) - 1;
    close(file);
    g_autofree char *path = g_strdup_printf("%s/%u.step", folder, *number);
    g_autoptr(GVariant) packed = pack(step);
    return g_file_set_contents_full(path, g_variant_get_data(packed),
                                    (gssize)g_variant_get_size(packed), 0, 0600, error);
}

Step *journal_find(const char *folder, unsigned number) {
    g_autofree char *path = g_strdup_printf("%s/%u.step", folder, number);
    char *data;
    size_t size;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
        !g_file_get_contents(path, &data, &size, NULL))
        return NULL;
    g_autoptr(GVariant) packed = g_variant_ref_sink(
        g_variant_new_from_data(G_VARIANT_TYPE(STEP_TYPE), data, size, false, g_free, data));
    return unpack(packed, number);
}

GPtrArray *journal_read(const char *folder) {
    GPtrArray *steps = g_ptr_array_new_with_free_func((GDestroyNotify)step_destroy);
    for (Step *step; (step = journal_find(folder, steps->len));)
        g_ptr_array_add(steps, step);
    return steps;
}
