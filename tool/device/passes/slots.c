/* Numbers the pointers within types, and copies records for each choice of spaces. */
#include "device/passes/slots.h"

#include <string.h>

#include "device/passes/edit.h"

enum { MOST_WORDS_IN_VARIANT = 3 };

typedef struct {
    bool is_recursive;
    unsigned count;
} RecordFacts;

typedef struct {
    IrDeclaration *declaration;
    SpaceSet *sets;
    unsigned count;
} Copy;

struct Slots {
    IrModule *module;
    GHashTable *facts;    /* IrRecord to RecordFacts */
    GHashTable *records;  /* a record and its sets, as text, to its copy */
    GHashTable *siblings; /* an original to its list of Copy */
};

Slots *slots_create(IrModule *module) {
    Slots *slots = g_new(Slots, 1);
    *slots = (Slots){module, g_hash_table_new(NULL, NULL),
                     g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                     g_hash_table_new(NULL, NULL)};
    return slots;
}

void slots_destroy(Slots *slots) {
    g_hash_table_unref(slots->facts);
    g_hash_table_unref(slots->records);
    g_hash_table_unref(slots->siblings);
    g_free(slots);
}

static bool reaches(const IrRecord *from, const IrRecord *goal, GHashTable *seen) {
    for (guint i = 0; i < from->fields->len; i++) {
        const IrType *type = ((const IrField *)from->fields->pdata[i])->type;
        while (type->kind == IR_POINTER || type->kind == IR_ARRAY)
            type = type->target;
        if (type->kind == IR_RECORD &&
            (type->record == goal ||
             (g_hash_table_add(seen, type->record) && reaches(type->record, goal, seen))))
            return true;
    }
    return false;
}

static RecordFacts *facts_of(Slots *slots, IrRecord *record) {
    RecordFacts *facts = g_hash_table_lookup(slots->facts, record);
    if (facts)
        return facts;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    facts = IR_NEW(slots->module, RecordFacts);
    *facts = (RecordFacts){.is_recursive = reaches(record, record, seen), .count = G_MAXUINT};
    g_hash_table_insert(slots->facts, record, facts);
    return facts;
}

bool slots_is_recursive(Slots *slots, const IrType *type) {
    type = edit_element_type(type);
    return type->kind == IR_RECORD && facts_of(slots, type->record)->is_recursive;
}

unsigned slots_before_field(Slots *slots, const IrRecord *record, const IrField *field) {
    unsigned count = 0;
    for (guint i = 0; i < record->fields->len && record->fields->pdata[i] != field; i++)
        count += slots_count(slots, ((const IrField *)record->fields->pdata[i])->type);
    return count;
}

unsigned slots_count(Slots *slots, const IrType *type) {
    type = edit_element_type(type);
    if (type->kind == IR_POINTER)
        return slots_is_recursive(slots, type->target) ? 1 : 1 + slots_count(slots, type->target);
    if (type->kind != IR_RECORD)
        return 0;
    RecordFacts *facts = facts_of(slots, type->record);
    if (facts->count == G_MAXUINT)
        facts->count = slots_before_field(slots, type->record, NULL);
    return facts->count;
}

static IrSpace space_of(SpaceSet set) {
    return set & (set - 1) ? IR_SPACE_TAGGED : (IrSpace)g_bit_nth_lsf(set, -1);
}

static IrRecord *specialize_record(Slots *slots, IrRecord *record, const SpaceSet *sets,
                                   SpaceSet memory) {
    const unsigned count = facts_of(slots, record)->count;
    char *key = g_strdup_printf("%p %c%.*s", (void *)record, memory, (int)count, sets);
    IrRecord *copy = g_hash_table_lookup(slots->records, key);
    if (copy) {
        g_free(key);
        return copy;
    }
    copy = IR_NEW(slots->module, IrRecord);
    *copy = *record;
    /* The runtime knows the module's variables by the copy whose pointers are all global. */
    copy->declaration.has_fixed_name &= memory == SPACE_SET(IR_SPACE_GLOBAL);
    const SpaceSet global = SPACE_SET(IR_SPACE_GLOBAL);
    if (!record->in_global && sets[0] == global && memcmp(sets, sets + 1, count - 1) == 0)
        record->in_global = copy;
    copy->fields = ir_list(slots->module);
    g_hash_table_insert(slots->records, key, copy);
    slots_note_copy(slots, record, &copy->declaration, sets, count);
    for (guint i = 0; i < record->fields->len; i++) {
        const IrField *original = record->fields->pdata[i];
        IrField *field = IR_NEW(slots->module, IrField);
        *field = *original;
        field->type = slots_specialize(slots, original->type, sets, memory);
        sets += slots_count(slots, original->type);
        g_ptr_array_add(copy->fields, field);
    }
    return copy;
}

const IrType *slots_specialize_in_memory(Slots *slots, const IrType *type, SpaceSet memory) {
    const unsigned count = slots_count(slots, type);
    g_autofree SpaceSet *sets = memset(g_malloc(count + 1), memory, count);
    return slots_specialize(slots, type, sets, memory);
}

const IrType *slots_specialize(Slots *slots, const IrType *type, const SpaceSet *sets,
                               SpaceSet memory) {
    if (!slots_count(slots, type))
        return type;
    IrType *copy = ir_copy_type(slots->module, type);
    copy->alias = NULL;
    if (type->kind == IR_RECORD) {
        copy->record = specialize_record(slots, type->record, sets, memory);
    } else if (type->kind == IR_ARRAY) {
        copy->target = slots_specialize(slots, type->target, sets, memory);
    } else {
        copy->space = space_of(sets[0]);
        copy->spaces = copy->space == IR_SPACE_TAGGED ? sets[0] : 0;
        copy->target = slots_is_recursive(slots, type->target)
                           ? slots_specialize_in_memory(slots, type->target, memory)
                           : slots_specialize(slots, type->target, sets + 1, memory);
    }
    return copy;
}

void slots_note_copy(Slots *slots, const void *original, IrDeclaration *copy, const SpaceSet *sets,
                     unsigned count) {
    if (!g_hash_table_contains(slots->siblings, original))
        g_hash_table_insert(slots->siblings, (void *)original, ir_list(slots->module));
    Copy *entry = IR_NEW(slots->module, Copy);
    *entry = (Copy){copy, memcpy(ir_allocate(slots->module, count + 1), sets, count), count};
    g_ptr_array_add(g_hash_table_lookup(slots->siblings, original), entry);
}

static bool differ_at(const GPtrArray *copies, unsigned slot) {
    const Copy *first = copies->pdata[0];
    for (guint i = 1; i < copies->len; i++)
        if (space_of(((const Copy *)copies->pdata[i])->sets[slot]) != space_of(first->sets[slot]))
            return true;
    return false;
}

static void name_siblings(gpointer original, gpointer list, gpointer module) {
    (void)original;
    const GPtrArray *copies = list;
    for (guint i = 0; i < copies->len; i++)
        ((const Copy *)copies->pdata[i])->declaration->variant = NULL;
    const unsigned count = ((const Copy *)copies->pdata[0])->count;
    for (unsigned slot = 0, words = 0; slot < count && words < MOST_WORDS_IN_VARIANT; slot++) {
        if (!differ_at(copies, slot))
            continue;
        words++;
        for (guint i = 0; i < copies->len; i++) {
            const Copy *copy = copies->pdata[i];
            const char **variant = &copy->declaration->variant;
            const char *word = edit_space_word(space_of(copy->sets[slot]));
            *variant = *variant ? ir_format(module, "%s_%s", *variant, word) : word;
        }
    }
}

void slots_name_variants(Slots *slots) {
    g_hash_table_foreach(slots->siblings, name_siblings, slots->module);
}
