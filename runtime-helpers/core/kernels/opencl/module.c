/* A kernel is built alone, from the text that it reaches. Each build has a fixed cost, though, so
 * the kernels of a small file are built together, unless that fails or one needs a change. */
#include "core/kernels/opencl/module.h"

#include "core/copy.h"
#include "core/device.h"
#include "core/error.h"
#include "core/kernels/backend.h"
#include "core/kernels/opencl/aliasing.h"
#include "core/kernels/opencl/arguments.h"
#include "core/kernels/opencl/assembly.h"
#include "core/kernels/opencl/bounds.h"
#include "core/kernels/opencl/chain.h"
#include "core/kernels/opencl/doubles.h"
#include "core/kernels/opencl/output.h"
#include "core/kernels/opencl/stops.h"
#include "core/kernels/opencl/struct_loads.h"
#include "core/kernels/source.h"
#include "core/memory.h"
#include "core/stream.h"
#include "kernel_text/expander.h"

#include <stdio.h>
#include <stdlib.h>

/* CPU drivers make a kernel's machine code at its first launch, and others in the build. */
enum { SMALL_FILE_BYTES = 96 << 10, SMALL_FILE_BYTES_ON_CPU = 256 << 10 };

struct cto_kernel_file {
    char *name;
    struct cto_expander *expander;
    char *together; /* what a small file's kernels reach, until it has been built; or NULL */
    bool is_exact;
    bool runs_ptx;
    bool flushes_subnormals;
    bool diverts_printf;
    bool has_item_per_thread;
    struct cto_program *program; /* of `together`, or NULL */
};

struct opencl_module {
    struct cto_kernel_file readable, twin;
    bool needs_twins, twin_is_forced;
};

/* Closes a stream from open_memstream, and gives its text or NULL. */
static char *finish_text(FILE *stream, char **text) {
    bool failed = ferror(stream);
    if (fclose(stream) == 0 && !failed)
        return *text;
    free(*text);
    return NULL;
}

static bool mentions(const char *text, const char *word) {
    return strstr(text, word) && cto_span_find(cto_span_of(text), word);
}

/* Adds a kernel that stores the size of the block, then each variable's offset and size. */
static char *with_describing_kernel(const struct cto_module *module) {
    char *text = NULL;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    if (!stream)
        return NULL;
    fputs(module->image->text, stream);
    if (mentions(module->image->text, "cto_variables")) {
        fputs("\n__kernel void cto_describe_variables(__global ulong *cto_facts) {\n"
              "    __global struct cto_variables *cto_block = (__global void *)cto_facts;\n"
              "    *cto_facts++ = sizeof *cto_block;\n",
              stream);
        for (struct cto_variable *variable = module->variables; variable; variable = variable->next)
            fprintf(stream,
                    "    *cto_facts++ = (ulong)&cto_block->%s - (ulong)cto_block;\n"
                    "    *cto_facts++ = sizeof cto_block->%s;\n",
                    variable->name, variable->name);
        fputs("}\n", stream);
    }
    return finish_text(stream, &text);
}

/* What the kernels reach that `twin`, which may be NULL, does not replace. */
static char *expand_in_use(struct cto_expander *expander, const struct cto_expander *twin) {
    const char *const *kernels = cto_expander_kernels(expander);
    size_t count = 0;
    while (kernels[count])
        count++;
    const char **names = (const char **)calloc(count + 1, sizeof *names);
    for (count = 0; names && *kernels; kernels++)
        if (!twin || !cto_expander_has_kernel(twin, *kernels))
            names[count++] = *kernels;
    char *text = names ? cto_expand(expander, names) : NULL;
    free((void *)names);
    return text;
}

static bool read_file(struct cto_kernel_file *file, struct cto_module *module, const char *text,
                      const struct cto_kernel_file *twin, const struct cto_device *device) {
    const char *name = module->image->fileName, *label = twin ? "" : "'s twin";
    size_t size = strlen(name) + strlen(label) + 1;
    if (!text || !(file->name = malloc(size)))
        return false;
    snprintf(file->name, size, "%s%s", name, label);
    file->expander = cto_source_open(module, file->name, text);
    if (!file->expander)
        return false;
    char *whole = expand_in_use(file->expander, twin ? twin->expander : NULL);
    text = whole ? whole : text;
    file->is_exact = device->has_exact_divide && !mentions(text, "CTO_FAST_MATH");
    file->runs_ptx = device->has_ptx;
    /* Other drivers may flush doubles too, which CUDA never does. */
    file->flushes_subnormals =
        device->flushes_only_floats && mentions(text, "CTO_FLUSH_SUBNORMALS");
    file->diverts_printf = cto_output_can_divert(device, text);
    if (strlen(text) <= (device->is_cpu ? SMALL_FILE_BYTES_ON_CPU : SMALL_FILE_BYTES) &&
        !(device->is_cpu && mentions(text, "CTO_UNROLLS_FAR")))
        file->together = whole;
    else
        free(whole);
    return true;
}

static ctoError_t read_module(struct cto_module *module) {
    const struct cto_device *device;
    CTO_TRY(cto_device_get(&device));
    const struct ctoModule *image = module->image;
    if (image->table)
        return cto_error_explain(ctoErrorInvalidKernelImage,
                                 "%s was compiled for the C target; link cutover-host, or build "
                                 "with CTO_TARGET_OPENCL defined",
                                 image->fileName);
    struct opencl_module *files = calloc(1, sizeof *files);
    if (!files)
        return ctoErrorMemoryAllocation;
    bool read = true;
    const char *form = getenv("CUTOVER_TWIN");
    files->twin_is_forced = form && *form;
    if (!files->twin_is_forced)
        form = device->has_warps ? NULL : device->is_cpu ? "block" : "thread";
    files->needs_twins = form;
    if (image->derived && form) {
        files->twin.has_item_per_thread = strcmp(form, "thread") == 0;
        read = read_file(&files->twin, module, image->derived, NULL, device);
    }
    if (!read || !read_file(&files->readable, module, with_describing_kernel(module), &files->twin,
                            device)) {
        free(files);
        return ctoErrorMemoryAllocation;
    }
    module->backend = files;
    return ctoSuccess;
}

static ctoError_t read_kernel(struct cto_kernel_text *text, const char *name) {
    struct cto_expander *expander = text->file->expander;
    char *reached = cto_expand(expander, (const char *[]){name, NULL});
    if (!reached) {
        cto_report("%s", cto_expander_error(expander));
        return ctoErrorInvalidKernelImage;
    }
    if (!cto_outline_read(&text->outline, reached))
        return ctoErrorMemoryAllocation;
    text->definition = cto_outline_find(&text->outline, name);
    text->has_loops =
        mentions(reached, "for") || mentions(reached, "while") || mentions(reached, "goto");
    return ctoSuccess;
}

void cto_module_forget(struct cto_kernel_text *text) {
    free((void *)text->outline.text);
    free(text->outline.definitions);
    free((void *)text->written.text);
    free(text->written.definitions);
}

bool cto_module_mentions(const struct cto_kernel_text *text, const char *word) {
    return mentions(text->outline.text, word);
}

bool cto_module_find_foreign_ptx(const struct cto_kernel_text *text, char *place, size_t size) {
    struct cto_assembly found;
    if (text->file->runs_ptx || !cto_assembly_find(text->outline.text, &found))
        return false;
    struct cto_span file;
    const unsigned line = cto_expanded_place(text->outline.text, found.keyword.begin, &file);
    snprintf(place, size, "line %u of %.*s: %.*s", line, cto_span_length(file), file.begin,
             cto_span_length(found.instructions), found.instructions.begin);
    return true;
}

bool cto_module_diverts_printf(const struct cto_kernel_text *text) {
    return text->file->diverts_printf;
}

static char *as_program(const struct cto_kernel_file *file, const char *selected) {
    char *text = NULL;
    size_t size;
    FILE *stream = selected ? open_memstream(&text, &size) : NULL;
    if (!stream)
        return NULL;
    fputs("#include \"device/declarations.h\"\n#include \"device/launch.h\"\n"
          "#include \"device/markers.h\"\n",
          stream);
    const bool is_diverted = file->diverts_printf && mentions(selected, "printf");
    const bool lacks_buffer =
        is_diverted && cto_output_divert(stream, file->runs_ptx) != ctoSuccess;
    cto_write_with_aliasing(stream, selected);
    if (is_diverted && file->runs_ptx)
        fputs(cto_output_connector, stream);
    text = finish_text(stream, &text);
    if (!lacks_buffer)
        return text;
    free(text);
    return NULL;
}

/* Takes `selected`. */
static char *changed_by(bool (*write)(FILE *, const char *), char *selected) {
    char *text = NULL;
    size_t size;
    FILE *stream = selected ? open_memstream(&text, &size) : NULL;
    const bool was_written = stream && write(stream, selected);
    text = stream ? finish_text(stream, &text) : NULL;
    free(selected);
    if (was_written)
        return text;
    free(text);
    return NULL;
}

static char *finish_ptx(const char *ptx, const char *options) {
    (void)options;
    char *finished = cto_with_launch_bounds(ptx);
    if (finished)
        cto_remove_stops(finished);
    return finished;
}

static char *finish_with_extras(const char *ptx, const char *options) {
    char *finished = finish_ptx(ptx, options);
    char *result = finished ? cto_extras_rewrite(finished, options) : NULL;
    free(finished);
    return result;
}

static char *finish_chain(const char *ptx, const char *options) {
    return cto_is_sound_chain(ptx) ? finish_ptx(ptx, options) : NULL;
}

/* Takes `selected`. */
static ctoError_t build(const struct cto_kernel_file *file, char *selected,
                        struct cto_specialization specialization, bool is_optional,
                        struct cto_program **program) {
    if (selected && !file->runs_ptx)
        cto_assembly_forbid(selected);
    else
        selected =
            changed_by(cto_write_with_stops, changed_by(cto_write_with_loaded_arguments, selected));
    if (selected)
        cto_fit_text(&specialization.fitting, selected);
    char *text = as_program(file, selected);
    ctoError_t status = ctoErrorMemoryAllocation;
    if (text) {
        char options[512];
        int length = snprintf(options, sizeof options, "-cl-std=CL1.2%s%s%s",
                              file->has_item_per_thread ? " -DCTO_THREAD_PER_ITEM" : "",
                              file->is_exact ? " -cl-fp32-correctly-rounded-divide-sqrt" : "",
                              file->flushes_subnormals ? " -cl-denorms-are-zero" : "");
        if (specialization.max_threads)
            length += snprintf(options + length, sizeof options - length, " -DCTO_MAX_THREADS=%d",
                               specialization.max_threads);
        if (specialization.stack_bytes)
            length += snprintf(options + length, sizeof options - length, " -DCTO_STACK_BYTES=%zu",
                               specialization.stack_bytes);
        if (cto_has_extras(specialization.extras))
            length +=
                cto_extras_print(options + length, sizeof options - length, specialization.extras);
        if (file->runs_ptx) /* The log then tells the occupancy calls a kernel's registers. */
            length += snprintf(options + length, sizeof options - length, " -cl-nv-verbose");
        if (specialization.register_limit)
            snprintf(options + length, sizeof options - length, " -cl-nv-maxrregcount=%d",
                     specialization.register_limit);
        cto_fitting_options(&specialization.fitting, options, sizeof options);
        struct cto_source source = {.name = file->name,
                                    .text = text,
                                    .options = options,
                                    .is_optional = is_optional || cto_reports_only_in_log()};
        if (file->runs_ptx)
            source.rewrite_binary = specialization.is_chain ? finish_chain : finish_ptx;
        if (cto_has_extras(specialization.extras)) {
            source.rewrite_binary = finish_with_extras;
            source.rewrite_version = CTO_EXTRAS_VERSION;
            source.is_optional = true;
        }
        cto_registry_unlock();
        status = cto_program_get(&source, program);
        if (status == ctoSuccess && strstr(text, cto_output_connector))
            status = cto_output_connect(*program);
        cto_registry_lock();
    }
    free(text);
    free(selected);
    return status;
}

static ctoError_t read_written(struct cto_kernel_text *text, const char *name) {
    CTO_TRY(read_kernel(text, name));
    if (text->definition)
        text->written_head =
            (struct cto_span){text->definition->whole.begin, text->definition->name.begin};
    return ctoSuccess;
}

/* Replaces a kernel of the twin by the one as written, if that suits the device's sub-groups and
 * builds for them. Intel's CPU runtime lacks some built-ins at their size. */
static ctoError_t prefer_sub_groups(struct opencl_module *files, const struct cto_device *device,
                                    const char *name, struct cto_kernel_text *text) {
    if (files->twin_is_forced || !cto_module_mentions(text, "CTO_SUITS_SUB_GROUPS") ||
        !cto_has_sub_group_warps(device))
        return ctoSuccess;
    struct cto_kernel_text written = {.file = &files->readable, .derivation = text->derivation};
    CTO_TRY(read_written(&written, name));
    written.fitting = cto_fit_kernel(device, written.outline.text, true);
    struct cto_program *program;
    const bool builds = build(written.file, strdup(written.outline.text),
                              (struct cto_specialization){.fitting = written.fitting}, true,
                              &program) == ctoSuccess;
    cto_log("kernel %s runs %s", name,
            builds ? "on sub-groups" : "from its twin, since it does not build for sub-groups");
    cto_module_forget(builds ? text : &written);
    if (builds)
        *text = written;
    return ctoSuccess;
}

ctoError_t cto_module_find(struct cto_module *module, const char *name,
                           struct cto_kernel_text *text) {
    if (!module->backend)
        CTO_TRY(read_module(module));
    struct opencl_module *files = module->backend;
    *text = (struct cto_kernel_text){.file = &files->readable};
    CTO_TRY(read_written(text, name));
    if (!text->definition)
        return ctoSuccess;
    text->derivation = cto_derivation_find(module->image->derived, name, text->outline.text);
    const bool has_twin =
        files->twin.expander && cto_expander_has_kernel(files->twin.expander, name);
    if (text->derivation.state != CTO_DERIVED_FRESH) {
        text->lacks_derived_form =
            cto_needs_derived_form(text->outline.text, text->derivation, files->needs_twins);
        text->is_apart = has_twin;
    } else if (has_twin) {
        text->written = text->outline;
        text->outline = (struct cto_outline){0};
        text->file = &files->twin;
        text->has_item_per_thread = files->twin.has_item_per_thread;
        CTO_TRY(read_kernel(text, name));
    }
    const struct cto_device *device;
    CTO_TRY(cto_device_get(&device));
    text->fitting = cto_fit_kernel(device, text->outline.text, false);
    return prefer_sub_groups(files, device, name, text);
}

/* NVIDIA's driver refuses __local arguments from 48 KB on, but not arrays. Takes `alone`. */
static char *with_static_shared(char *alone, const struct cto_kernel_text *text, size_t bytes) {
    struct cto_span list = text->definition->parameters;
    struct cto_parameter parameter;
    while (cto_outline_next_parameter(&list, &parameter) &&
           !cto_span_is(parameter.name, "cto_dynamic_shared"))
        continue;
    const char *original = text->outline.text;
    int name_end = (int)(parameter.name.end - original);
    int body = (int)(text->definition->body + 1 - original);

    char *changed = NULL;
    size_t size;
    FILE *stream = alone ? open_memstream(&changed, &size) : NULL;
    if (stream) {
        fprintf(stream, "%.*sint cto_unused%.*s", (int)(parameter.whole.begin - original), alone,
                body - name_end, alone + name_end);
        fprintf(stream, " __local uint4 cto_shared_array[%zu] __attribute__((aligned(128)));",
                (bytes + 15) / 16);
        fprintf(stream, " %.*s = (__local void *)cto_shared_array;%s",
                cto_span_length(parameter.whole), parameter.whole.begin, alone + body);
        changed = finish_text(stream, &changed);
    }
    free(alone);
    return changed;
}

ctoError_t cto_module_build(const struct cto_kernel_text *text,
                            struct cto_specialization specialization, struct cto_kernel **kernel) {
    struct cto_kernel_file *file = text->file;
    bool is_plain = !text->is_apart && !text->spilled && !specialization.strays &&
                    !specialization.static_shared_bytes && !specialization.register_limit &&
                    !specialization.max_threads && !specialization.stack_bytes &&
                    !cto_has_extras(specialization.extras) &&
                    cto_fittings_equal(&specialization.fitting, &(struct cto_fitting){0});
    if (is_plain && file->together) {
        struct cto_program *together;
        if (build(file, strdup(file->together), specialization, true, &together) == ctoSuccess)
            file->program = together;
        free(file->together);
        file->together = NULL;
    }
    struct cto_program *program = is_plain ? file->program : NULL;
    if (!program) {
        char *alone = strdup(text->outline.text);
        if (specialization.static_shared_bytes)
            alone = with_static_shared(alone, text, specialization.static_shared_bytes);
        if (text->spilled || specialization.strays)
            alone = cto_arguments_rewrite(alone, text, specialization.strays);
        CTO_TRY(build(file, alone, specialization, false, &program));
    }
    char *name = strndup(text->definition->name.begin, cto_span_length(text->definition->name));
    ctoError_t status = name ? cto_program_kernel(program, name, kernel) : ctoErrorMemoryAllocation;
    free(name);
    return status;
}

struct cto_kernel *cto_module_build_chain(const struct cto_kernel_text *text,
                                          const char *const *names,
                                          const struct cto_definition *const *links, size_t count) {
    char *reached = cto_expand(text->file->expander, names), *whole = NULL;
    size_t size;
    FILE *stream = reached ? open_memstream(&whole, &size) : NULL;
    if (stream) {
        fprintf(stream, "#include \"core/kernels/opencl/chain.cl\"\n%s", reached);
        cto_write_chain(stream, links, count);
        whole = finish_text(stream, &whole);
    }
    free(reached);
    struct cto_program *program;
    struct cto_kernel *kernel;
    if (build(text->file, whole, (struct cto_specialization){.is_chain = true}, true, &program) ||
        cto_program_kernel(program, "cto_chain", &kernel))
        return NULL;
    return kernel;
}

/* Runs one work-item of a kernel whose only parameter is `pointer`, if the module has it. */
static ctoError_t run_once(struct cto_module *module, const char *name, void *pointer) {
    struct cto_kernel_text text;
    CTO_TRY(cto_module_find(module, name, &text));
    const struct cto_device *device;
    if (cto_device_get(&device) == ctoSuccess && !device->has_fp64 && text.definition &&
        cto_computes_in_double(&text.outline)) {
        cto_report("%s: a variable starts with a value in double, and %s lacks fp64",
                   module->image->fileName, device->name);
        cto_module_forget(&text);
        return ctoErrorInvalidKernelImage;
    }
    struct cto_kernel *kernel = NULL;
    /* Once more, so that no other thread meets the variables half made. */
    cto_registry_lock();
    const ctoError_t status = text.definition
                                  ? cto_module_build(&text, (struct cto_specialization){0}, &kernel)
                                  : ctoSuccess;
    cto_registry_unlock();
    cto_module_forget(&text);
    if (status != ctoSuccess || !kernel)
        return status;
    return cto_kernel_launch(kernel, CTO_SETUP_STREAM, &(struct cto_grid){{1}, {1}},
                             &CTO_POINTER(pointer), 1);
}

ctoError_t cto_backend_initialize(struct cto_module *module) {
    return run_once(module, "cto_initialize_variables", module->block);
}

static ctoError_t read_layout(struct cto_module *module, uint64_t *facts) {
    CTO_TRY(run_once(module, "cto_describe_variables", facts));
    CTO_TRY(cto_copy(CTO_SETUP_STREAM, &module->block_size, facts++, sizeof module->block_size));
    for (struct cto_variable *variable = module->variables; variable; variable = variable->next) {
        uint64_t place[2];
        CTO_TRY(cto_copy(CTO_SETUP_STREAM, place, facts, sizeof place));
        facts += 2;
        variable->offset = place[0];
        if (place[1] != variable->member_size) {
            cto_report("%s: the variable %s has %" PRIu64 " bytes there, and %zu on the host",
                       module->image->fileName, variable->name, place[1], variable->member_size);
            return ctoErrorInvalidSymbol;
        }
    }
    return ctoSuccess;
}

ctoError_t cto_backend_lay_out(struct cto_module *module) {
    size_t count = 1;
    for (struct cto_variable *variable = module->variables; variable; variable = variable->next)
        count += 2;
    void *facts;
    CTO_TRY(cto_memory_allocate(CTO_MEMORY_DEVICE, count * sizeof(uint64_t), &facts));
    ctoError_t status = read_layout(module, facts);
    cto_stream_synchronize(CTO_SETUP_STREAM);
    cto_memory_destroy(facts);
    return status;
}
