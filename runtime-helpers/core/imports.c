/* Each import has a slot that a relocation names. An object is held open while its slots are
 * written, which also waits for a thread that is still loading it. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for dlinfo */
#include "core/imports.h"

#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

struct object {
    struct object *next;
    uintptr_t sealed_begin, sealed_end; /* the pages that became read-only after relocation */
    char name[];
};

static uintptr_t page_of(uintptr_t address) { return address & -(uintptr_t)getpagesize(); }

static int list_object(struct dl_phdr_info *info, size_t size, void *list) {
    (void)size;
    const size_t name_size = strlen(info->dlpi_name) + 1;
    struct object *object = calloc(1, sizeof *object + name_size);
    if (!object)
        return 1;
    memcpy(object->name, info->dlpi_name, name_size);
    for (int i = 0; i < info->dlpi_phnum; i++) {
        const Elf64_Phdr *segment = &info->dlpi_phdr[i];
        if (segment->p_type != PT_GNU_RELRO)
            continue;
        object->sealed_begin = page_of(info->dlpi_addr + segment->p_vaddr);
        object->sealed_end = page_of(info->dlpi_addr + segment->p_vaddr + segment->p_memsz);
    }
    object->next = *(struct object **)list;
    *(struct object **)list = object;
    return 0;
}

static uintptr_t dynamic_value(const struct link_map *map, Elf64_Sxword tag) {
    const Elf64_Dyn *entry = map->l_ld;
    while (entry && entry->d_tag != tag && entry->d_tag != DT_NULL)
        entry++;
    return entry && entry->d_tag == tag ? entry->d_un.d_val : 0;
}

static void write_slot(const struct object *object, uintptr_t slot, void *function) {
    const bool is_sealed = object->sealed_begin <= slot && slot < object->sealed_end;
    if (*(void **)slot == function ||
        (is_sealed && mprotect((void *)page_of(slot), 1, PROT_READ | PROT_WRITE) != 0))
        return;
    __atomic_store_n((void **)slot, function, __ATOMIC_RELAXED);
    if (is_sealed)
        mprotect((void *)page_of(slot), 1, PROT_READ);
}

static bool fills_import(const Elf64_Rela *relocation) {
    const unsigned type = ELF64_R_TYPE(relocation->r_info);
    return type == R_X86_64_JUMP_SLOT || type == R_X86_64_GLOB_DAT || type == R_AARCH64_JUMP_SLOT ||
           type == R_AARCH64_GLOB_DAT;
}

static void bind_table(const struct object *object, const struct link_map *map, int table_tag,
                       int size_tag, const struct cto_import *imports) {
    const Elf64_Rela *table = (const Elf64_Rela *)dynamic_value(map, table_tag);
    const Elf64_Sym *symbols = (const Elf64_Sym *)dynamic_value(map, DT_SYMTAB);
    const char *names = (const char *)dynamic_value(map, DT_STRTAB);
    const bool has_path = dynamic_value(map, DT_RPATH) || dynamic_value(map, DT_RUNPATH);
    const size_t count = dynamic_value(map, size_tag) / sizeof *table;
    for (size_t i = 0; i < count; i++) {
        const Elf64_Sym *symbol = &symbols[ELF64_R_SYM(table[i].r_info)];
        if (!fills_import(&table[i]) || symbol->st_shndx != SHN_UNDEF)
            continue;
        for (const struct cto_import *import = imports; import->name; import++)
            if (strcmp(names + symbol->st_name, import->name) == 0 &&
                !(import->loads_libraries && has_path))
                write_slot(object, map->l_addr + table[i].r_offset, import->function);
    }
}

void cto_imports_bind(const struct cto_import *imports) {
    static pthread_mutex_t writing = PTHREAD_MUTEX_INITIALIZER;
    struct object *objects = NULL;
    dl_iterate_phdr(list_object, &objects);
    while (objects) {
        struct object *object = objects;
        void *handle = dlopen(*object->name ? object->name : NULL, RTLD_LAZY | RTLD_NOLOAD);
        struct link_map *map = NULL;
        if (handle && dlinfo(handle, RTLD_DI_LINKMAP, (void *)&map) == 0) {
            pthread_mutex_lock(&writing);
            bind_table(object, map, DT_JMPREL, DT_PLTRELSZ, imports);
            bind_table(object, map, DT_RELA, DT_RELASZ, imports);
            pthread_mutex_unlock(&writing);
        }
        if (handle)
            dlclose(handle);
        objects = object->next;
        free(object);
    }
}
