/* C's spellings and names. The device library gives C many of OpenCL's built-ins, so what OpenCL
 * reserves is reserved here too, beside what the C library's headers declare. */
#include "device/passes/edit.h"
#include "device/print/c.h"
#include "device/print/opencl_dialect.h"

static const char free_in_c[] = "global local constant private generic kernel uniform half quad "
                                "dot cross length distance normalize step mix clamp sign any all";

static const char library_names[] =
    "EOF BUFSIZ FILE RAND_MAX EXIT_SUCCESS EXIT_FAILURE FILENAME_MAX FOPEN_MAX TMP_MAX L_tmpnam "
    "SEEK_SET SEEK_CUR SEEK_END MB_CUR_MAX MB_LEN_MAX LLONG_MAX LLONG_MIN ULLONG_MAX SIZE_MAX "
    "PATH_MAX NAME_MAX LINE_MAX PIPE_BUF SSIZE_MAX NZERO DECIMAL_DIG BIG_ENDIAN LITTLE_ENDIAN "
    "BYTE_ORDER stdin stdout stderr signgam linux unix math_errhandling u_char u_short u_int "
    "u_long fd_set";

static const char library_functions[] =
    "atof atoi atol atoll rand srand random srandom rand_r calloc realloc valloc alloca exit "
    "atexit getenv putenv setenv unsetenv system bsearch qsort labs llabs div ldiv lldiv mblen "
    "mbtowc "
    "wctomb initstate setstate realpath remove rename tmpfile tmpnam fclose fflush fopen freopen "
    "setbuf setvbuf fgetc fgets fputc fputs getc getchar gets getw putc putchar puts putw ungetc "
    "fread fwrite fseek ftell rewind clearerr feof ferror perror fileno popen pclose getline index "
    "rindex bcmp bcopy bzero ffs ffsl ffsll memchr memcmp pselect offsetof fpclassify timeval "
    "timespec ecvt fcvt gcvt";

static const char name_pattern[] =
    "^((u?int(_least|_fast)?(8|16|32|64)|u?int(max|ptr)|wchar|wint|float|double|l{0,2}div|fpos|off|"
    "ssize|time|clock|mode|dev|key|id|pid|uid|gid|timer|register|locale|max_align)_t|"
    "U?INT(_LEAST|_FAST)?(8|16|32|64|MAX|PTR)_(MAX|MIN|C)|(FP|LDBL|MATH)_[A-Z_0-9]+)$";

static const char function_pattern[] =
    "^__signbit[fl]?$|^(__)?" /* glibc declares each function of math.h under a second name */
    "(c?(a?(cos|sin|tan)h?|exp|log|pow|sqrt)|atan2|exp(2|10|m1)|log(10|1p|2|b)|ilogb|frexp|ldexp|"
    "modf|scalbl?n|scalb|cbrt|[fc]abs|hypot|erfc?|[lt]?gamma|ceil|floor|nearbyint|l{0,2}rint|"
    "l{0,2}round|trunc|fmod|remainder|remquo|copysign|nan|next(after|toward)|fdim|fmax|fmin|fma|"
    "[jy][01n]|drem|significand|finite|isinf|isnan|carg|cimag|creal|conj|cproj|sincos)[fl]?$|"
    "^(str(n?(cat|cmp|cpy|len|dup|casecmp)|r?chr|c?spn|str|tok|sep|error|coll|pbrk|to[a-z]{1,3})|"
    "v?(f|s|sn|d)?(printf|scanf)|[a-z]rand48)$";

static const char vector_pattern[] = "^(u?(char|short|int|long)|float|double|half)[234]$";

static NameReservation reservation(const char *name) {
    static GRegex *names, *functions, *vectors;
    if (edit_mentions(free_in_c, name) || dialect_matches(vector_pattern, &vectors, name))
        return NAME_FREE;
    if (edit_mentions(library_names, name) || dialect_matches(name_pattern, &names, name))
        return NAME_RESERVED;
    const NameReservation in_opencl = opencl_dialect.vocabulary.reservation(name);
    if (in_opencl == NAME_FREE && (edit_mentions(library_functions, name) ||
                                   dialect_matches(function_pattern, &functions, name)))
        return NAME_OF_FUNCTION;
    return in_opencl;
}

/* C has no vectors. */
static bool provides(const Item *item) {
    if (item->kind == ITEM_RECORD)
        return item->declaration->has_fixed_name && item->record->is_incomplete;
    return opencl_dialect.vocabulary.provides(item);
}

const Dialect c_dialect = {
    .vocabulary = {TARGET_C, reservation, provides},
    .integers = {{"uchar", "char"}, {"ushort", "short"}, {"uint", "int"}, {"ulong", "long"}},
    .kernel = "static ",
    .declarations_header = "device/declarations.h",
    .include_prefix = "cutover/",
};
