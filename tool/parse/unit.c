// Runs libclang on a source file, once for each side, and answers questions about locations.
#include "parse/unit.h"

#include "base/paths.h"
#include "base/strings.h"
#include "base/tokens.h"
#include "base/watchdog.h"
#include "parse/cursor.h"
#include "parse/host_macros.h"
#include "parse/leniency.h"
#include "parse/stand_ins.h"

#include <string.h>

typedef struct KnownFile {
    const SourceFile *source; // Loaded on demand.
    bool is_ours;
} KnownFile;

// clang refuses by default some things that nvcc and gcc only warn about. It must not correct
// spelling either, since the tree would then hold a name that the user did not write.
static const char *const common_flags[] = {
    "-w",
    "-ferror-limit=0",
    "-fno-spell-checking",
    "-Wno-c++11-narrowing",
    "-Wno-register",
    "-Wno-parentheses",
    "-Wno-reserved-user-defined-literal",
    "-Wno-missing-template-arg-list-after-template-kw",
    "-Wno-implicit-int",
    "-Wno-int-conversion",
    "-Wno-incompatible-pointer-types",
    "-Wno-return-mismatch",
    "-resource-dir",
    CUTOVER_CLANG_RESOURCES,
    "-idirafter",
    CUTOVER_COMPILER_HEADERS,
    NULL,
};

static const char *const cuda_flags[] = {
    "-xcuda",
    "-std=gnu++17",
    "-nocudainc",
    "-nocudalib",
    "--cuda-path=/nonexistent",
    "--cuda-gpu-arch=sm_80",
    "-Xclang",
    "-target-sdk-version=12.0",
    NULL,
};

static GPtrArray *parser_arguments(const Unit *unit, Side side) {
    const CompileCommand *command = unit->command;
    GPtrArray *arguments = strings_create();
    strings_add_all(arguments, common_flags);
    strings_extend(arguments, unit->host_macros);
    g_autofree char *systems = path_installed(SYSTEMS_FOLDER);
    strings_add(arguments, "-isystem", unit->declarations_folder, "-isystem", systems);
    if (command->language == LANGUAGE_CUDA) {
        strings_add_all(arguments, cuda_flags);
        strings_add(arguments, side == SIDE_HOST ? "--cuda-host-only" : "--cuda-device-only",
                    "-include");
        g_ptr_array_add(arguments, g_build_filename(unit->declarations_folder, "prelude.h", NULL));
    } else if (command->language == LANGUAGE_CXX) {
        strings_add(arguments, "-xc++", "-std=gnu++17");
    } else {
        strings_add(arguments, "-xc");
    }
    // OpenMP's macro is enough: clang hides the code under its pragmas, and refuses it for devices.
    for (unsigned i = 0; i < command->flags->len; i++) {
        const char *flag = command->flags->pdata[i];
        strings_add(arguments, strcmp(flag, "-fopenmp") == 0 ? "-D_OPENMP=201511" : flag);
    }
    strings_extend(arguments, command->parser_flags);
    stand_ins_add_flags(unit, arguments);
    return arguments;
}

static KnownFile *known_file(const Unit *unit, CXFile file) {
    KnownFile *known = g_hash_table_lookup(unit->known_files, file);
    if (known)
        return known;
    known = g_new0(KnownFile, 1);
    g_autofree char *path = string_take(clang_getFileName(file));
    known->is_ours = path_inside(path, unit->declarations_folder) != NULL;
    g_hash_table_insert(unit->known_files, file, known);
    return known;
}

const SourceFile *unit_source_file(const Unit *unit, CXFile file) {
    KnownFile *known = file ? known_file(unit, file) : NULL;
    if (known && !known->source) {
        g_autofree char *path = string_take(clang_getFileName(file));
        known->source = sources_load(unit->sources, path, NULL);
    }
    return known ? known->source : NULL;
}

bool unit_is_user_file(const Unit *unit, const SourceFile *file) {
    return file && g_ptr_array_find(unit->user_files, file, NULL);
}

Origin unit_origin(const Unit *unit, CXSourceLocation location) {
    CXFile file;
    clang_getExpansionLocation(location, &file, NULL, NULL, NULL);
    if (!file)
        return ORIGIN_SYSTEM;
    if (known_file(unit, file)->is_ours)
        return ORIGIN_DECLARATIONS;
    return clang_Location_isInSystemHeader(location) ? ORIGIN_SYSTEM : ORIGIN_USER;
}

Origin unit_cursor_origin(const Unit *unit, CXCursor cursor) {
    return unit_origin(unit, clang_getCursorLocation(cursor));
}

// The runtime's headers are mirrored in cutover/. The rest of our declarations have no counterpart.
bool unit_is_device_only(const Unit *unit, CXCursor declaration) {
    CXCursor first = clang_getCanonicalCursor(declaration);
    if (unit_cursor_origin(unit, first) != ORIGIN_DECLARATIONS)
        return false;
    const SourceFile *file = unit_expansion(unit, clang_getCursorLocation(first)).file;
    const char *inside = file ? path_inside(file->path, unit->declarations_folder) : NULL;
    return inside && !g_str_has_prefix(inside, "cutover/") && !cursor_is_named(first, "std");
}

bool unit_is_runtime_call(const Unit *unit, CXCursor function) {
    g_autofree char *name = cursor_spelling(function);
    return g_str_has_prefix(name, "cuda") && rules_find(unit->rules, name);
}

typedef void Locator(CXSourceLocation, CXFile *, unsigned *, unsigned *, unsigned *);

static SourceLocation locate(const Unit *unit, CXSourceLocation location, Locator *locator) {
    CXFile file;
    unsigned offset;
    locator(location, &file, NULL, NULL, &offset);
    const SourceFile *source = unit_source_file(unit, file);
    return (SourceLocation){source, source ? MIN(offset, source->length) : 0};
}

SourceLocation unit_spelling(const Unit *unit, CXSourceLocation location) {
    return locate(unit, location, clang_getSpellingLocation);
}

SourceLocation unit_expansion(const Unit *unit, CXSourceLocation location) {
    return locate(unit, location, clang_getExpansionLocation);
}

SourceLocation unit_location(const Unit *unit, CXSourceLocation location) {
    return locate(unit, location, clang_getFileLocation);
}

SourceRange unit_extent(const Unit *unit, CXCursor cursor) {
    CXSourceRange extent = clang_getCursorExtent(cursor);
    SourceLocation begin = unit_expansion(unit, clang_getRangeStart(extent));
    SourceLocation end = unit_expansion(unit, clang_getRangeEnd(extent));
    if (!begin.file || begin.file != end.file)
        return (SourceRange){0};
    // libclang leaves an end that is in a macro's argument there, and it expands to the macro's
    // name.
    if (unit_location(unit, clang_getRangeEnd(extent)).offset != end.offset) {
        const Token *name = token_at(end);
        const Token *closing = token_is(name + 1, "(") ? token_closing(name + 1) : NULL;
        end.offset = (closing ? closing : name)->range.end;
    }
    return (SourceRange){begin.file, begin.offset, MAX(begin.offset, end.offset)};
}

const ParseError *unit_error_within(const Unit *unit, Side side, CXCursor cursor) {
    SourceRange extent = unit->errors->len ? unit_extent(unit, cursor) : (SourceRange){0};
    for (unsigned i = 0; extent.file && i < unit->errors->len; i++) {
        const ParseError *error = unit->errors->pdata[i];
        if (error->side == side && source_contains(extent, error->place))
            return error;
    }
    return NULL;
}

const Diagnostic *unit_report(const Unit *unit, Severity severity, CXCursor cursor,
                              const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const Diagnostic *diagnostic = diagnostics_report_valist(
        unit->diagnostics, severity, unit_location(unit, clang_getCursorLocation(cursor)), name,
        format, arguments);
    va_end(arguments);
    return diagnostic;
}

typedef struct Reading {
    Unit *unit;
    Side side;
    CXTranslationUnit tree;
    GArray *directions;
} Reading;

// Our declarations have no runtime API for devices, and clang takes no launch there.
static bool is_dynamic_parallelism(const Fault *fault) {
    static const char device_runtime[] =
        "^cuda(Stream(FireAndForget|TailLaunch|Graph(FireAndForget|"
        "TailLaunch))|LaunchDevice|GetParameterBuffer)";
    return fault->kind == FAULT_DEVICE_LAUNCH ||
           (fault->name && g_regex_match_simple(device_runtime, fault->name, G_REGEX_RAW, 0));
}

static void add_error(const Fault *fault, void *data) {
    const Reading *reading = data;
    Unit *unit = reading->unit;
    ParseError *error = g_new(ParseError, 1);
    *error = (ParseError){
        .side = reading->side,
        .kind = fault->kind,
        .message = g_strdup(fault->message),
        .name = g_strdup(fault->name),
        .place = unit_expansion(unit, fault->trail[0]),
        .location = unit_location(unit, fault->trail[0]),
        .is_in_device_function = fault->is_in_device_function,
        .is_dormant = fault->is_in_template && !fault->is_instantiated,
        .is_dynamic_parallelism = is_dynamic_parallelism(fault),
    };
    for (unsigned i = 1; i < fault->trail_length; i++)
        if (!unit_is_user_file(unit, error->location.file) &&
            unit_is_user_file(unit, unit_expansion(unit, fault->trail[i]).file))
            error->location = unit_location(unit, fault->trail[i]);
    g_ptr_array_add(unit->errors, error);
    if (unit->command->language == LANGUAGE_CUDA)
        leniency_direct(unit, fault, reading->directions);
}

static void parse_error_destroy(ParseError *error) {
    g_free(error->message);
    g_free(error->name);
    g_free(error);
}

static void add_user_file(CXFile file, CXSourceLocation *stack G_GNUC_UNUSED,
                          unsigned depth G_GNUC_UNUSED, CXClientData data) {
    const Reading *reading = data;
    Unit *unit = reading->unit;
    if (unit_origin(unit, clang_getLocationForOffset(reading->tree, file, 0)) != ORIGIN_USER)
        return;
    const SourceFile *source = unit_source_file(unit, file);
    g_ptr_array_add(unit->readings, (SourceFile *)source);
    if (source && !unit_is_user_file(unit, source))
        g_ptr_array_add(unit->user_files, (SourceFile *)source);
}

static bool mentions_device_code(const Unit *unit) {
    static const char *const marks[] = {"__global__", "__device__", "__constant__", "__managed__"};
    for (unsigned i = 0; i < G_N_ELEMENTS(marks); i++) {
        if (tokens_mention(unit->user_files, marks[i]))
            return true;
        for (unsigned j = 0; j < unit->command->flags->len; j++)
            if (strstr(unit->command->flags->pdata[j], marks[i]))
                return true;
    }
    return tokens_mention(unit->user_files, "thrust") || tokens_mention(unit->user_files, "cub");
}

// An error hides the templates that its statement would instantiate, so this may repeat.
static CXTranslationUnit parse_side(Unit *unit, Side side) {
    g_autoptr(GArray) directions = g_array_new(false, false, sizeof(Direction));
    const unsigned earlier_errors = unit->errors->len, earlier_readings = unit->readings->len;
    for (;;) {
        g_autoptr(GPtrArray) arguments = parser_arguments(unit, side);
        const FrontendRequest request = {
            .path = unit->file->path,
            .declarations_folder = unit->declarations_folder,
            .arguments = (const char *const *)arguments->pdata,
            .argument_count = arguments->len,
            .system_macros = host_macro_names,
            .system_macro_count = host_macro_count,
            .directions = (const Direction *)(void *)directions->data,
            .direction_count = directions->len,
            .lists_instantiations = side == SIDE_DEVICE,
        };
        watchdog_begin_parse();
        CXTranslationUnit tree = frontend_parse(unit->index, &request);
        watchdog_end_parse();
        if (!tree)
            return NULL;
        Reading reading = {unit, side, tree, directions};
        clang_getInclusions(tree, add_user_file, &reading);
        frontend_visit_faults(tree, add_error, &reading);
        const bool has_new_stand_ins = side == SIDE_HOST && stand_ins_extend(unit, tree);
        if (!has_new_stand_ins && directions->len == request.direction_count)
            return tree;
        g_ptr_array_set_size(unit->errors, (int)earlier_errors);
        g_ptr_array_set_size(unit->readings, (int)earlier_readings);
        g_hash_table_remove_all(unit->known_files);
        clang_disposeTranslationUnit(tree);
    }
}

Unit *unit_parse(const UnitContext *context, const CompileCommand *command) {
    const SourceFile *file = sources_load(context->sources, command->path, NULL);
    if (!file)
        return NULL;
    g_autoptr(Unit) unit = g_new(Unit, 1);
    *unit = (Unit){
        .settings = context->settings,
        .rules = context->rules,
        .sources = context->sources,
        .diagnostics = context->diagnostics,
        .command = command,
        .file = file,
        .errors = g_ptr_array_new_with_free_func((GDestroyNotify)parse_error_destroy),
        .user_files = g_ptr_array_new(),
        .readings = g_ptr_array_new(),
        .index = clang_createIndex(false, false),
        .declarations_folder = path_installed("share/cutover/cuda"),
        .known_files = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .stand_ins = stand_ins_create(),
        .member_templates = g_ptr_array_new(),
        .host_macros = host_macro_flags(command->language),
    };
    g_ptr_array_add(unit->user_files, (SourceFile *)file);
    unit->host = parse_side(unit, SIDE_HOST);
    if (!unit->host)
        return NULL;
    const bool has_device_side = command->language == LANGUAGE_CUDA && mentions_device_code(unit);
    unit->device = has_device_side ? parse_side(unit, SIDE_DEVICE) : NULL;
    return unit->device || !has_device_side ? g_steal_pointer(&unit) : NULL;
}

void unit_destroy(Unit *unit) {
    clang_disposeTranslationUnit(unit->device);
    clang_disposeTranslationUnit(unit->host);
    clang_disposeIndex(unit->index);
    g_ptr_array_unref(unit->errors);
    g_ptr_array_unref(unit->user_files);
    g_ptr_array_unref(unit->readings);
    g_hash_table_unref(unit->known_files);
    g_hash_table_unref(unit->stand_ins);
    g_ptr_array_unref(unit->member_templates);
    g_ptr_array_unref(unit->host_macros);
    g_free(unit->declarations_folder);
    g_free(unit);
}
