/* PoCL trusts the files in its cache, and aborts the program on a damaged one. It does not tell
 * which it will read, so all are looked over first, and the damaged ones removed. It then builds
 * them again.
 *
 * An entry is AB/CDEF.../program.bc, with KERNEL/VARIANT/KERNEL.so beside it. Each is written whole
 * and then renamed, so it is no newer than its folder, and has the length that its headers state.
 */
#include "core/log.h"
#include "core/opencl/context.h"

#include <fcntl.h>
#include <fts.h>
#include <link.h>
#include <stdint.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { ENTRY_LEVEL = 2, PROGRAM_LEVEL = 3, KERNEL_LEVEL = 5 };

/* After the magic number come blocks, each with a word of identity and its length in words. */
static bool is_whole_bitcode(int file, off_t size) {
    enum { HEAD = 8 };
    uint32_t words[2];
    if (pread(file, words, 4, 0) != 4 || memcmp(words, "BC\xc0\xde", 4) != 0)
        return false;
    off_t end = 4;
    while (end < size && pread(file, words, HEAD, end) == HEAD && words[1] != 0)
        end += HEAD + 4 * (off_t)words[1];
    return end == size && end > 4;
}

/* The linker puts the table of sections last. */
static bool is_whole_library(int file, off_t size) {
    ElfW(Ehdr) header;
    return pread(file, &header, sizeof header, 0) == sizeof header &&
           memcmp(header.e_ident, ELFMAG, SELFMAG) == 0 &&
           header.e_shoff + (uint64_t)header.e_shnum * header.e_shentsize <= (uint64_t)size;
}

static bool was_changed_in_place(const FTSENT *entry) {
    const struct timespec file = entry->fts_statp->st_mtim;
    const struct timespec folder = entry->fts_parent->fts_statp->st_mtim;
    return file.tv_sec != folder.tv_sec ? file.tv_sec > folder.tv_sec
                                        : file.tv_nsec > folder.tv_nsec;
}

static void check_file(const FTSENT *entry, bool (*is_whole)(int file, off_t size)) {
    const int file = open(entry->fts_path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return;
    if ((was_changed_in_place(entry) || !is_whole(file, entry->fts_statp->st_size)) &&
        unlink(entry->fts_path) == 0)
        cto_log("removed %s, which was damaged", entry->fts_path);
    close(file);
}

/* The cache may be in a folder that holds other things. */
static bool is_named_by_hash(const FTSENT *folder) {
    return strspn(folder->fts_name, "ABCDEFGHIJKLMNOP") == folder->fts_namelen &&
           (folder->fts_level == ENTRY_LEVEL ? folder->fts_namelen > 32 : folder->fts_namelen == 2);
}

void cto_opencl_check_pocl_entries(char *cache) {
    FTS *walk = fts_open((char *[]){cache, NULL}, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, NULL);
    if (!walk)
        return;
    for (FTSENT *entry; (entry = fts_read(walk));) {
        const int level = entry->fts_level;
        const char *extension = strrchr(entry->fts_name, '.');
        if (entry->fts_info == FTS_D && level > 0 && level <= ENTRY_LEVEL &&
            !is_named_by_hash(entry))
            fts_set(walk, entry, FTS_SKIP);
        if (entry->fts_info != FTS_F || !extension)
            continue;
        if (level == PROGRAM_LEVEL && strcmp(entry->fts_name, "program.bc") == 0)
            check_file(entry, is_whole_bitcode);
        else if (level == KERNEL_LEVEL && strcmp(extension, ".so") == 0)
            check_file(entry, is_whole_library);
    }
    fts_close(walk);
}
