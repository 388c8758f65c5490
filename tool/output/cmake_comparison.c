// A CMake build keeps its targets, so its steps are paired by source and target. A build that was
// written for another kind has targets of its own. Its programs and libraries are paired by name,
// and the objects in each by source.
#include "output/cmake_comparison.h"

#include "base/paths.h"
#include "base/strings.h"
#include "base/tokens.h"
#include "output/build_difference.h"
#include "project/flag_differences.h"
#include "project/names.h"

#include <string.h>

static void repair_destroy(Repair *repair) {
    g_free(repair->target);
    g_ptr_array_unref(repair->options);
    g_ptr_array_unref(repair->sources);
    g_free(repair);
}

GPtrArray *repairs_create(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)repair_destroy);
}

static bool has_same_strings(const GPtrArray *left, const GPtrArray *right) {
    return g_strv_equal((const char **)left->pdata, (const char **)right->pdata);
}

static void add_repair(const Comparison *comparison, const char *target, const char *source,
                       GPtrArray *options) {
    Repair *repair = NULL;
    for (unsigned i = 0; i < comparison->repairs->len; i++) {
        Repair *earlier = comparison->repairs->pdata[i];
        if (g_str_equal(earlier->target, target) && has_same_strings(earlier->options, options))
            repair = earlier;
    }
    if (!repair) {
        repair = g_new(Repair, 1);
        *repair = (Repair){g_strdup(target), g_ptr_array_ref(options), strings_create()};
        g_ptr_array_add(comparison->repairs, repair);
    }
    g_autofree char *name = path_relative(source, comparison->check->build->folder);
    strings_add_once(repair->sources, name);
}

// A written build has the command line's flags too, and finds generated files in the out-root.
static GPtrArray *expected_flags(const CMakeCheck *check, const Step *before) {
    GPtrArray *flags = strings_create();
    for (unsigned i = 0; i < before->flags->len; i++) {
        const char *flag = before->flags->pdata[i], *path = flag_path(flag);
        if (path && !check->build->is_cmake)
            g_ptr_array_add(flags, g_strdup_printf("%.*s%s", (int)(path - flag), flag,
                                                   project_home_of(check->tree->generated, path)));
        else
            strings_add(flags, flag);
    }
    if (!check->build->is_cmake)
        strings_extend(flags, check->given->command->flags);
    return flags;
}

// Of strings: what `after` lacks.
static GPtrArray *needed_options(const CMakeCheck *check, const Step *before, const Step *after) {
    g_autoptr(GPtrArray) flags = expected_flags(check, before);
    Step expected = *before;
    expected.flags = flags;
    GPtrArray *options = flag_differences(&expected, after);
    for (unsigned i = options->len; i-- > 0;) {
        const char *option = options->pdata[i], *path = flag_path(option);
        // FindCUDA gives every file the first.
        if ((g_str_equal(option, "-DNVCC") && !tokens_mention(check->whole->files, "NVCC")) ||
            (path && path_inside(path, check->tree->generated)) ||
            !flag_suits_language(option, after->language))
            g_ptr_array_remove_index(options, i);
    }
    return options;
}

static char *shown_source(const CMakeCheck *check, const Step *step) {
    return path_for_display(project_home_of(check->tree->generated, step->source));
}

static bool compiles_same_file(const CMakeCheck *check, const Step *before, const Step *after) {
    g_autofree char *source = names_host_file(before->source, check->settings);
    return g_str_equal(after->source, project_home_of(check->tree->generated, source));
}

static void compare_flags(const Comparison *comparison, const Step *before, const Step *after) {
    const CMakeCheck *check = comparison->check;
    g_autoptr(GPtrArray) options = needed_options(check, before, after);
    g_autofree char *target = cmake_target_of(after->output);
    g_autofree char *shown = shown_source(check, before);
    if (options->len > 0 && comparison->repairs && target) {
        add_repair(comparison, target, after->source, options);
    } else if (options->len > 0 && !comparison->repairs) {
        g_autofree char *words = g_strjoinv(" ", (char **)options->pdata);
        build_difference_report(
            check->whole->diagnostics,
            "the migrated build compiles %s otherwise than the original; it needs %s", shown,
            words);
    }
    for (unsigned i = 0; !comparison->repairs && i < after->device_flags->len; i++)
        if (before->language == LANGUAGE_CUDA ||
            !strings_contain(before->device_flags, after->device_flags->pdata[i]))
            build_difference_report(
                check->whole->diagnostics,
                "the migrated build gives the host compiler %s, which is nvcc's; remove it",
                (const char *)after->device_flags->pdata[i]);
}

static void compare_step(const Comparison *comparison, const Step *before, GHashTable *paired) {
    const CMakeCheck *check = comparison->check;
    g_autofree char *target = cmake_target_of(before->output);
    // FindCUDA's cuda_compile makes objects for no target.
    const bool fits_any = !target || g_str_has_prefix(target, "cuda_compile");
    bool is_found = false;
    for (unsigned i = 0; i < comparison->steps->len; i++) {
        Step *after = comparison->steps->pdata[i];
        if (compiles_same_file(check, before, after) &&
            (fits_any || step_is_for_target(after, target))) {
            is_found = true;
            g_hash_table_add(paired, after);
            compare_flags(comparison, before, after);
        }
    }
    g_autofree char *shown = shown_source(check, before);
    if (!is_found && !comparison->repairs)
        build_difference_report(check->whole->diagnostics,
                                "the build compiles %s%s%s, and the migrated build does not", shown,
                                fits_any ? "" : " for ", fits_any ? "" : target);
}

// Of strings: the names of the libraries that a link takes from outside the project, less those
// that the toolkit or the runtime brings.
static GPtrArray *outer_libraries(const GPtrArray *link_flags) {
    g_autoptr(GRegex) library = g_regex_new(
        "(?:^-l|^/.*/lib)(?!cutover|(?:pthread|m|dl|rt|c|stdc\\+\\+|gcc(?:_s)?)(?:\\.|$))([^/"
        ".]+)[^/]*$",
        G_REGEX_RAW, 0, NULL);
    GPtrArray *names = strings_create();
    for (unsigned i = 0; i < link_flags->len; i++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (g_regex_match(library, link_flags->pdata[i], 0, &match))
            g_ptr_array_add(names, g_match_info_fetch(match, 1));
    }
    return names;
}

static void compare_libraries(const CMakeCheck *check, const Step *link, const Step *other,
                              const char *which) {
    g_autoptr(GPtrArray) own = outer_libraries(link->link_flags),
                         others = outer_libraries(other->link_flags);
    g_autoptr(GPtrArray) given = outer_libraries(check->given->link_flags);
    for (unsigned i = 0; i < own->len; i++)
        if (!strings_contain(others, own->pdata[i]) && !strings_contain(given, own->pdata[i]))
            build_difference_report(check->whole->diagnostics,
                                    "only the %s build links %s with the library %s", which,
                                    path_name(link->output), (const char *)own->pdata[i]);
}

// Returns the migrated step that makes the same, or NULL. `name` is NULL where the path must agree.
static const Step *compare_product(const Comparison *comparison, const Step *before,
                                   const char *name) {
    const CMakeCheck *check = comparison->check;
    for (unsigned i = 0; i < comparison->steps->len; i++) {
        const Step *after = comparison->steps->pdata[i];
        if (after->kind != before->kind || !(name ? g_str_equal(path_name(after->output), name)
                                                  : g_str_equal(after->output, before->output)))
            continue;
        if (!comparison->repairs) {
            compare_libraries(check, before, after, "original");
            compare_libraries(check, after, before, "migrated");
        }
        return after;
    }
    if (!comparison->repairs)
        build_difference_report(check->whole->diagnostics,
                                "the build makes %s, and the migrated build does not",
                                path_name(before->output));
    return NULL;
}

static void compare_targets(const Comparison *comparison, GHashTable *paired) {
    const GPtrArray *steps = comparison->check->build->steps;
    for (unsigned i = 0; i < steps->len; i++) {
        const Step *step = steps->pdata[i];
        if (step->kind == STEP_COMPILE && *step->source)
            compare_step(comparison, step, paired);
        else if (step->kind > STEP_JOIN && !strstr(step->output, "/CMakeFiles/"))
            compare_product(comparison, step, NULL);
    }
}

// Adds the compilations whose objects a step takes, through any library too.
static void gather_objects(const GPtrArray *steps, const Step *step, GPtrArray *objects) {
    for (unsigned i = 0; i < step->parts->len; i++) {
        Step *part = steps->pdata[g_array_index(step->parts, unsigned, i)];
        if (part->kind != STEP_COMPILE)
            gather_objects(steps, part, objects);
        else if (!g_ptr_array_find(objects, part, NULL))
            g_ptr_array_add(objects, part);
    }
}

// One source may give several of the `candidates`, each with its own flags.
static Step *find_counterpart(const CMakeCheck *check, const Step *before,
                              const GPtrArray *candidates) {
    Step *best = NULL;
    unsigned fewest = G_MAXUINT;
    for (unsigned i = 0; i < candidates->len; i++) {
        Step *after = candidates->pdata[i];
        g_autoptr(GPtrArray) options =
            compiles_same_file(check, before, after) ? needed_options(check, before, after) : NULL;
        if (options && options->len < fewest) {
            best = after;
            fewest = options->len;
        }
    }
    return best;
}

// `product` is NULL for an object that nothing links.
static void compare_object(const Comparison *comparison, const Step *before, const char *product,
                           const GPtrArray *candidates, GHashTable *paired) {
    const CMakeCheck *check = comparison->check;
    Step *after = *before->source ? find_counterpart(check, before, candidates) : NULL;
    g_autofree char *shown = *before->source ? shown_source(check, before) : NULL;
    if (after) {
        g_hash_table_add(paired, after);
        compare_flags(comparison, before, after);
    } else if (!comparison->repairs && shown) {
        build_difference_report(check->whole->diagnostics,
                                "the build compiles %s%s%s, and the migrated build does not", shown,
                                product ? " for " : "", product ? product : "");
    } else if (!comparison->repairs) {
        build_difference_report(
            check->whole->diagnostics,
            "the build compiles part of %s from a source that is excluded, deleted or outside "
            "the project, so the migrated build lacks it",
            product);
    }
}

// Adds to `linked` the sources that go into the program.
static void compare_program(const Comparison *comparison, const Program *program,
                            GHashTable *linked, GHashTable *paired) {
    g_autoptr(GPtrArray) objects = g_ptr_array_new(), candidates = g_ptr_array_new();
    gather_objects(program->steps, program->step, objects);
    const Step *after = compare_product(comparison, program->step, program->name);
    if (after)
        gather_objects(comparison->steps, after, candidates);
    for (unsigned i = 0; i < objects->len; i++) {
        const Step *object = objects->pdata[i];
        string_set_add(linked, object->source);
        if (after)
            compare_object(comparison, object, program->name, candidates, paired);
    }
}

static void compare_programs(const Comparison *comparison, GHashTable *paired) {
    const Project *project = comparison->check->project;
    g_autoptr(GHashTable) linked = string_set_create();
    for (unsigned i = 0; i < project->database->programs->len; i++)
        compare_program(comparison, project->database->programs->pdata[i], linked, paired);
    for (unsigned i = 0; i < project->builds->len; i++) {
        const Build *build = project->builds->pdata[i];
        for (unsigned j = 0; !build->is_cmake && j < build->steps->len; j++) {
            const Step *step = build->steps->pdata[j];
            if (step->kind == STEP_COMPILE && *step->source &&
                !g_hash_table_contains(linked, step->source))
                compare_object(comparison, step, NULL, comparison->steps, paired);
        }
    }
}

void comparison_run(const Comparison *comparison) {
    const CMakeCheck *check = comparison->check;
    g_autoptr(GHashTable) paired = g_hash_table_new(NULL, NULL);
    (check->build->is_cmake ? compare_targets : compare_programs)(comparison, paired);
    for (unsigned i = 0; !comparison->repairs && i < comparison->steps->len; i++) {
        const Step *step = comparison->steps->pdata[i];
        const char *name = path_inside(step->source, check->tree->in_root);
        const OutputFile *file = name ? output_tree_find(check->tree, name) : NULL;
        // A written build also has the sources that came with no build.
        const bool is_decided =
            file && file->source &&
            (check->build->is_cmake || project_build_decides(check->project, file->source));
        if (is_decided && !g_hash_table_contains(paired, step))
            build_difference_report(check->whole->diagnostics,
                                    "the migrated build compiles %s where the original did not",
                                    name);
    }
}
