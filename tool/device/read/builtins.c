// Calls of OpenCL's built-in functions, and of the runtime's headers.
//
// A call is its Intrinsic rule where it has one. Else a twin repeats it as it stands, where its
// types allow. What is left goes lane by lane, or to its body in opencl/builtins.h or the runtime's
// header. Anything else is refused by name.
#include "device/read/reader.h"

#include "base/strings.h"

#include <string.h>

typedef struct {
    const char *name;
    const IrType *type;
    GPtrArray *arguments; // Of IrExpr.
} Call;

static IrExpr *argument(const Call *call, guint index) { return call->arguments->pdata[index]; }

static Call call_of(Lowering *lowering, const char *name, const IrType *type, IrExpr *first,
                    IrExpr *second) {
    Call call = {name, type, ir_list(lowering->module)};
    if (first)
        g_ptr_array_add(call.arguments, first);
    if (second)
        g_ptr_array_add(call.arguments, second);
    return call;
}

static IrExpr *by_rule(Lowering *lowering, const char *name, const IrType *type, IrExpr *value) {
    IrExpr *call = builtin_call(lowering, name, type);
    if (value)
        g_ptr_array_add(call->operands, value);
    return call;
}

_Noreturn static void refuse(Lowering *lowering, const Call *call) {
    g_autoptr(GString) types = g_string_new(NULL);
    for (guint i = 0; i < call->arguments->len; i++)
        g_string_append_printf(types, "%s%s", i ? ", " : "",
                               edit_type_word(lowering->module, argument(call, i)->type));
    g_string_replace(types, "_pointer", " *", 0);
    const char *what = ir_format(lowering->module, "%s(%s) %s", call->name, types->str,
                                 lowering->options->target == TARGET_C ? "in C" : "in a twin");
    g_string_free(g_steal_pointer(&types), true);
    lower_unsupported(lowering, what);
}

// Bodies

static IrExpr *call_body(Lowering *lowering, CXCursor function, const Call *call) {
    IrFunction *callee = function_lower(lowering, function)->function;
    for (guint i = 0; i < call->arguments->len; i++)
        call->arguments->pdata[i] = value_convert(
            lowering, ((IrVariable *)callee->parameters->pdata[i])->type, argument(call, i));
    return spellings_finish(lowering, ir_call(lowering->module, callee), call->arguments);
}

static enum CXChildVisitResult note_overload(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
                                             CXClientData library) {
    g_autofree char *name = cursor.kind == CXCursor_FunctionDecl ? cursor_spelling(cursor) : NULL;
    if (!name || !g_str_has_prefix(name, "cto_opencl_"))
        return CXChildVisit_Continue;
    const char *key = name + strlen("cto_opencl_");
    if (!g_hash_table_contains(library, key))
        g_hash_table_insert(library, g_strdup(key), g_array_new(false, false, sizeof(CXCursor)));
    g_array_append_val(g_hash_table_lookup(library, key), cursor);
    return CXChildVisit_Continue;
}

static bool takes(Lowering *lowering, CXCursor function, const Call *call) {
    bool fits = clang_Cursor_getNumArguments(function) == (int)call->arguments->len;
    for (guint i = 0; fits && i < call->arguments->len; i++)
        fits = ir_same_type(type_of(lowering, clang_Cursor_getArgument(function, i)),
                            argument(call, i)->type);
    return fits;
}

static IrExpr *from_library(Lowering *lowering, const Call *call) {
    GHashTable *library = reader_of(lowering)->library;
    if (!g_hash_table_size(library))
        clang_visitChildren(clang_getTranslationUnitCursor(lowering->unit->device), note_overload,
                            library);
    const GArray *overloads = g_hash_table_lookup(library, call->name);
    for (guint i = 0; overloads && i < overloads->len; i++)
        if (takes(lowering, g_array_index(overloads, CXCursor, i), call))
            return call_body(lowering, g_array_index(overloads, CXCursor, i), call);
    return NULL;
}

static IrExpr *from_library_only(Lowering *lowering, Call call) {
    IrExpr *result = from_library(lowering, &call);
    if (!result)
        refuse(lowering, &call);
    return result;
}

// Conversions

IrExpr *builtins_reinterpret(Lowering *lowering, const IrType *type, IrExpr *value) {
    type = ir_unqualified(lowering->module, type);
    if (ir_same_type(type, value->type))
        return value;
    if (type->kind != IR_RECORD && value->type->kind != IR_RECORD) {
        reader_of(lowering)->ptx.module = lowering->module;
        return ptx_reinterpret(&reader_of(lowering)->ptx, type, value);
    }
    IrExpr *setup = NULL, *kept = emit_kept(lowering, "bits", value, &setup);
    return emit_sequence(lowering, setup, value_reinterpret(lowering, type, kept));
}

static IrExpr *call_scalar(Lowering *lowering, Call call);

// CUDA's word for the type, as in __ull2float_rz.
static const char *cuda_word(const IrType *type) {
    static const char *const integers[2][2] = {{"uint", "int"}, {"ull", "ll"}};
    return type->kind != IR_FLOAT ? integers[type->size == 8][type->is_signed]
           : type->size == 8      ? "double"
                                  : "float";
}

// CUDA's letter for the rounding that a name ends with, or `usual`.
static char rounding_of(const char *name, char usual) {
    const char *mode = strstr(name, "_rt");
    if (!mode)
        return usual;
    return "nzud"[strchr("ezpn", mode[3]) - "ezpn"];
}

static IrExpr *convert_number(Lowering *lowering, const Call *call) {
    IrModule *module = lowering->module;
    IrExpr *value = argument(call, 0);
    const IrType *from = value->type, *to = call->type;
    const char mode = rounding_of(call->name, to->kind == IR_FLOAT ? 'n' : 'z');
    const bool saturates = strstr(call->name, "_sat");
    const char *rule = ir_format(module, "__%s2%s_r%c", cuda_word(from), cuda_word(to), mode);
    if (to->kind == IR_FLOAT) {
        const bool is_exact = from->size < to->size || ir_same_type(from, to);
        return is_exact || mode == 'n' ? ir_cast(module, to, value)
                                       : by_rule(lowering, rule, to, value);
    }
    if (from->kind == IR_FLOAT && from->size == 4 && to->size == 4)
        return by_rule(lowering, rule, to, value);
    if (from->kind == IR_FLOAT && mode != 'z')
        value = call_scalar(lowering, call_of(lowering,
                                              mode == 'n'   ? "rint"
                                              : mode == 'u' ? "ceil"
                                                            : "floor",
                                              from, value, NULL));
    if (!saturates)
        return ir_cast(module, to, value);
    const IrType *wide =
        from->kind == IR_FLOAT ? ir_float_type(8) : ir_integer_type(8, from->is_signed);
    return from_library_only(
        lowering, call_of(lowering, ir_format(module, "saturate_%s", edit_type_word(module, to)),
                          to, ir_convert(module, wide, value), NULL));
}

// Numbers and lanes

static bool is_native(const IrType *type) {
    return type->kind == IR_POINTER ? is_native(type->target)
                                    : type->kind != IR_RECORD || edit_is_whole_vector(type);
}

// The same call, for a twin; or NULL.
static IrExpr *repeated(Lowering *lowering, const Call *call) {
    IrModule *module = lowering->module;
    bool is_fit = lowering->options->target == TARGET_OPENCL && is_native(call->type);
    IntrinsicEffect effect = EFFECT_PURE;
    for (guint i = 0; i < call->arguments->len; i++) {
        is_fit &= is_native(argument(call, i)->type);
        effect = argument(call, i)->type->kind == IR_POINTER ? EFFECT_MEMORY : effect;
    }
    if (!is_fit)
        return NULL;
    static const char *const no_headers[] = {NULL};
    const char *spelling = ir_format(module, "%s($*)", call->name);
    Intrinsic *intrinsic = IR_NEW(module, Intrinsic);
    *intrinsic = (Intrinsic){.name = call->name,
                             .spellings[TARGET_OPENCL] = spelling,
                             .includes = {no_headers, no_headers},
                             .effect = effect};
    return spellings_finish(lowering, ir_intrinsic(module, intrinsic, call->type), call->arguments);
}

static IrExpr *call_scalar(Lowering *lowering, Call call) {
    IrExpr *result = spellings_call(lowering, call.name, "", call.type, call.arguments);
    if (!result)
        result = repeated(lowering, &call);
    if (!result && g_str_has_prefix(call.name, "convert_"))
        result = convert_number(lowering, &call);
    return result ? result : from_library_only(lowering, call);
}

// convert_int4_sat converts each lane as convert_int_sat does.
static const char *name_for_lane(IrModule *module, const char *name) {
    const size_t stem = strcspn(name, "123468");
    return g_str_has_prefix(name, "convert_")
               ? ir_format(module, "%.*s%s", (int)stem, name,
                           name + stem + strspn(name + stem, G_CSET_DIGITS))
               : name;
}

static IrExpr *call_on_lane(Lowering *lowering, Call lane, bool is_of_vector) {
    IrModule *module = lowering->module;
    if (g_str_equal(lane.name, "select"))
        return ir_conditional(module,
                              is_of_vector ? vector_top_bit(lowering, argument(&lane, 2))
                                           : read_truth(module, argument(&lane, 2)),
                              argument(&lane, 1), argument(&lane, 0));
    if (!is_of_vector || !(g_str_has_prefix(lane.name, "is") || g_str_equal(lane.name, "signbit")))
        return call_scalar(lowering, lane);
    const IrType *element = lane.type;
    lane.type = ir_integer_type(4, true);
    return vector_mask(lowering, element, call_scalar(lowering, lane));
}

static IrExpr *call_by_lanes(Lowering *lowering, const Call *call) {
    IrModule *module = lowering->module;
    const bool is_vector = call->type->kind == IR_RECORD;
    IrExpr *setup = NULL;
    GPtrArray *split = ir_list(module), *lanes = ir_list(module);
    for (guint i = 0; i < call->arguments->len; i++) {
        if (argument(call, i)->type->kind == IR_POINTER)
            refuse(lowering, call);
        g_ptr_array_add(split, vector_split(lowering, argument(call, i), &setup));
    }
    for (guint i = 0; i < (is_vector ? call->type->record->fields->len : 1); i++) {
        const Call lane = call_of(lowering, name_for_lane(module, call->name),
                                  vector_element(call->type), NULL, NULL);
        for (guint j = 0; j < split->len; j++)
            g_ptr_array_add(lane.arguments, vector_lane(lowering, split->pdata[j], i));
        g_ptr_array_add(lanes, call_on_lane(lowering, lane, is_vector));
    }
    return vector_join(lowering, call->type, lanes, setup);
}

static IrExpr *any_or_all(Lowering *lowering, const Call *call) {
    IrExpr *setup = NULL, *result = NULL;
    const GPtrArray *lanes = vector_split(lowering, argument(call, 0), &setup);
    for (guint i = 0; i < lanes->len; i++) {
        IrExpr *bit = vector_top_bit(lowering, lanes->pdata[i]);
        result =
            result ? ir_binary(lowering->module, call->name[1] == 'n' ? IR_OR : IR_AND, result, bit)
                   : bit;
    }
    return emit_sequence(lowering, setup, ir_convert(lowering->module, call->type, result));
}

// Memory

// vload4, vstore_half, vstorea_half3_rtz and the like.
static IrExpr *load_or_store(Lowering *lowering, const Call *call) {
    IrModule *module = lowering->module;
    const bool is_store = call->name[1] == 's', is_half = strstr(call->name, "half");
    const IrType *type = is_store ? argument(call, 0)->type : call->type;
    const guint count = type->kind == IR_RECORD ? type->record->fields->len : 1;
    IrExpr *effect = NULL, *offset = argument(call, is_store);
    const GPtrArray *values =
        is_store ? vector_split(lowering, emit_kept(lowering, "value", argument(call, 0), &effect),
                                &effect)
                 : NULL;
    const uint64_t stride = count == 3 && strstr(call->name, "a_half") ? 4 : count;
    if (stride > 1)
        offset = ir_binary(module, IR_MULTIPLY, offset, ir_integer(module, offset->type, stride));
    const IrExpr *first =
        emit_kept(lowering, "first",
                  ir_binary(module, IR_ADD, argument(call, is_store + 1), offset), &effect);
    GPtrArray *loaded = ir_list(module);
    for (guint i = 0; i < count; i++) {
        IrExpr *place = ir_index(module, value_copy_tree(lowering, first), ir_int(module, (int)i));
        IrExpr *value = is_store ? vector_lane(lowering, values, i) : place;
        const int mode = (int)(strchr("nzud", rounding_of(call->name, 'n')) - "nzud");
        if (is_half)
            value = from_library_only(lowering,
                                      call_of(lowering, is_store ? "to_half" : "from_half", NULL,
                                              value, is_store ? ir_int(module, mode) : NULL));
        if (is_store)
            effect = emit_sequence(lowering, effect, ir_assign(module, place, value));
        else
            g_ptr_array_add(loaded, value);
    }
    return is_store ? emit_sequence(lowering, effect, value_discard(lowering, NULL))
                    : vector_join(lowering, type, loaded, effect);
}

// CUDA has no rule for a step, or for most operations on signed 64-bit numbers.
static IrExpr *call_atomic(Lowering *lowering, Call call, const char *suffix) {
    IrModule *module = lowering->module;
    const char *operation = strchr(call.name, '_') + 1;
    const IrType *type = call.type;
    if (string_is_any(operation, "inc", "dec")) {
        g_ptr_array_add(call.arguments, ir_integer(module, type, 1));
        operation = *operation == 'i' ? "add" : "sub";
    }
    if (type->size == 8 && g_str_equal(operation, "sub")) {
        call.arguments->pdata[1] = ir_unary(module, IR_NEGATE, argument(&call, 1));
        operation = "add";
    }
    if (type->size == 8 && type->is_signed && string_is_any(operation, "add", "xchg", "cmpxchg")) {
        call.type = ir_integer_type(8, false);
        const IrType *word = ir_qualified_like(module, call.type, argument(&call, 0)->type->target);
        for (guint i = 0; i < call.arguments->len; i++)
            call.arguments->pdata[i] =
                ir_cast(module, i ? call.type : type_pointer(lowering, word), argument(&call, i));
    }
    const char *name = ir_format(module, "%s_%s", type->size == 8 ? "atom" : "atomic", operation);
    IrExpr *result = spellings_call(lowering, name, suffix, call.type, call.arguments);
    if (!result)
        refuse(lowering, &call);
    return ir_convert(module, type, result);
}

// The work-item

static IrExpr *coordinate(Lowering *lowering, const char *name, uint64_t axis) {
    const char *rule = ir_format(lowering->module, "%s.%c", name, "xyz"[axis]);
    return ir_convert(lowering->module, ir_integer_type(8, false),
                      by_rule(lowering, rule, ir_integer_type(4, false), NULL));
}

// The value is `factor * multiple + term`, of which each name has a part.
static IrExpr *call_work_item(Lowering *lowering, const Call *call, const IrExpr *axis) {
    static const struct {
        const char *name, *factor, *multiple, *term;
    } functions[] = {{"get_local_id", "threadIdx", NULL, NULL},
                     {"get_group_id", "blockIdx", NULL, NULL},
                     {"get_local_size", "blockDim", NULL, NULL},
                     {"get_num_groups", "gridDim", NULL, NULL},
                     {"get_global_size", "gridDim", "blockDim", NULL},
                     {"get_global_id", "blockIdx", "blockDim", "threadIdx"}};
    IrModule *module = lowering->module;
    for (size_t i = 0; axis && axis->integer < 3 && i < G_N_ELEMENTS(functions); i++) {
        if (!g_str_equal(call->name, functions[i].name))
            continue;
        IrExpr *value = coordinate(lowering, functions[i].factor, axis->integer);
        if (functions[i].multiple)
            value = ir_binary(module, IR_MULTIPLY, value,
                              coordinate(lowering, functions[i].multiple, axis->integer));
        if (functions[i].term)
            value = ir_binary(module, IR_ADD, value,
                              coordinate(lowering, functions[i].term, axis->integer));
        return value;
    }
    return from_library_only(lowering, *call);
}

// Printing

static IrExpr *call_printf(Lowering *lowering, const Call *call) {
    for (guint i = 0; i < call->arguments->len; i++)
        if (argument(call, i)->type->kind == IR_RECORD)
            lower_unsupported(lowering, "printf of a vector; print its lanes");
    return spellings_finish(lowering, builtin_call(lowering, "printf", call->type),
                            call->arguments);
}

static void add_buffered(Lowering *lowering, CXCursor node, GPtrArray *arguments) {
    node = read_unwrap(node);
    const Cursors parts = node_children(node);
    if (node_kind(node) == NODE_CompoundLiteralExpr || node_kind(node) == NODE_InitListExpr) {
        for (unsigned i = 0; i < parts.count; i++)
            add_buffered(lowering, parts.at[i], arguments);
        return;
    }
    // A tagged pointer goes through a function of that name and a suffix.
    if (node_kind(node) != NODE_CallExpr || parts.count != 2 ||
        !g_str_has_prefix(lower_spelling(lowering, node_call(node).function), "cto_argument"))
        lower_unsupported(lowering, "cto_printf with anything but a list of cto_argument");
    CXCursor given = parts.at[1];
    while (node_kind(given) == NODE_ImplicitCastExpr && node_type(given).kind == CXType_Pointer &&
           node_type(node_child(given, 0)).kind == CXType_Pointer)
        given = node_child(given, 0);
    IrExpr *value = expr_lower(lowering, given);
    g_ptr_array_add(arguments, value->type->kind == IR_FLOAT
                                   ? ir_convert(lowering->module, ir_float_type(8), value)
                                   : value);
}

// The dispatch

// An atomic's pointer is made volatile by the call alone, and may be marked by cto_system.
static IrExpr *read_argument(Lowering *lowering, CXCursor node, bool is_atomic,
                             const char **suffix) {
    if (!is_atomic || node_type(node).kind != CXType_Pointer)
        return expr_lower(lowering, node);
    const CXCursor inner = read_unwrap(node);
    if (node_kind(inner) == NODE_BinaryOperator &&
        cursor_is_named(node_declaration(node_child(inner, 0)), "__cto_system")) {
        *suffix = "_system";
        return expr_lower(lowering, node_child(inner, 1));
    }
    IrExpr *pointer = expr_lower(lowering, node);
    const bool is_qualified =
        pointer->kind == IR_CAST && pointer->is_implicit &&
        ir_operand(pointer, 0)->type->kind == IR_POINTER &&
        ir_same_type(ir_operand(pointer, 0)->type->target, pointer->type->target);
    return is_qualified ? ir_operand(pointer, 0) : pointer;
}

static IrExpr *call_runtime(Lowering *lowering, CXCursor function, const Call *call,
                            const char *suffix) {
    for (size_t i = 0; i < G_N_ELEMENTS(raise_space_tests); i++)
        if (g_str_equal(call->name, raise_space_tests[i].name))
            return spellings_finish(
                lowering, ir_intrinsic(lowering->module, &raise_space_tests[i], call->type),
                call->arguments);
    IrExpr *result = spellings_call(lowering, call->name, suffix, call->type, call->arguments);
    return result ? result : call_body(lowering, function, call);
}

static bool has_vector_argument(Lowering *lowering, const Call *call) {
    for (guint i = 0; i < call->arguments->len; i++)
        if (vector_is(lowering, argument(call, i)->type))
            return true;
    return false;
}

static IrExpr *call_numeric(Lowering *lowering, const Call *call) {
    const bool has_vectors = has_vector_argument(lowering, call);
    if (string_is_any(call->name, "any", "all"))
        return any_or_all(lowering, call);
    if (!has_vectors && !g_str_equal(call->name, "select"))
        return call_scalar(lowering, *call);
    IrExpr *result = repeated(lowering, call);
    if (result)
        return result;
    const bool mixes_lanes =
        (has_vectors && call->type->kind != IR_RECORD) ||
        string_is_any(call->name, "cross", "normalize", "fast_normalize", "shuffle", "shuffle2");
    return mixes_lanes ? from_library_only(lowering, *call) : call_by_lanes(lowering, call);
}

IrExpr *builtins_call(Lowering *lowering, CXCursor node, const char *name) {
    IrModule *module = lowering->module;
    if (g_str_has_prefix(name, "async_") || g_str_equal(name, "wait_group_events"))
        lower_unsupported(lowering, name);
    const Cursors parts = node_children(node);
    const Call call =
        call_of(lowering, name, ir_unqualified(module, type_of(lowering, node)), NULL, NULL);
    if (g_str_equal(name, "cto_printf")) {
        module->prints_by_buffer = true;
        add_buffered(lowering, parts.at[3], call.arguments);
        return call_printf(lowering, &call);
    }
    const char *suffix = "";
    for (unsigned i = 1; i < parts.count; i++)
        g_ptr_array_add(call.arguments,
                        read_argument(lowering, parts.at[i], strstr(name, "atom"), &suffix));
    if (lower_is_library(lowering, node_call(node).function) && g_str_has_prefix(name, "cto_"))
        return call_runtime(lowering, node_call(node).function, &call, suffix);
    if (g_str_equal(name, "printf")) // OpenCL's gives 0, where CUDA's counts its arguments.
        return emit_sequence(lowering, call_printf(lowering, &call), ir_int(module, 0));
    if (g_str_equal(name, "barrier") || g_str_has_suffix(name, "mem_fence"))
        return value_after(lowering, argument(&call, 0),
                           by_rule(lowering, *name == 'b' ? "__syncthreads" : "__threadfence_block",
                                   call.type, NULL));
    if (g_str_equal(name, "prefetch"))
        return value_after(lowering, argument(&call, 0),
                           value_discard(lowering, argument(&call, 1)));
    if (g_str_has_prefix(name, "get_"))
        return call_work_item(
            lowering, &call,
            parts.count > 1 ? fold_number(lowering, parts.at[1], ir_integer_type(4, false)) : NULL);
    if (g_str_has_prefix(name, "atom"))
        return call_atomic(lowering, call, suffix);
    if (g_str_has_prefix(name, "vload") || g_str_has_prefix(name, "vstore"))
        return load_or_store(lowering, &call);
    return call_numeric(lowering, &call);
}
