/* Whatever a driver does to the C library's state while it builds, the program does not see it. */
#include "support.h"

#include <errno.h>
#include <fenv.h>
#include <locale.h>
#include <pthread.h>
#include <signal.h>

static void programs_handler(int number) { (void)number; }

static void set_up_state(void) {
    srandom(7);
    lcong48((unsigned short[]){1, 2, 3, 5, 7, 11, 13});
    REQUIRE(setlocale(LC_ALL, "C.utf8"));
    signal(SIGINT, programs_handler);
    signal(SIGFPE, programs_handler);
    fesetround(FE_UPWARD);
    feclearexcept(FE_ALL_EXCEPT);
    errno = EDOM;
}

static int disturbances;
static long drawn_meanwhile[2];

static void *act_meanwhile(void *unused) {
    drawn_meanwhile[0] = random();
    drawn_meanwhile[1] = lrand48();
    REQUIRE(signal(SIGINT, programs_handler) == programs_handler);
    signal(SIGUSR2, programs_handler);
    return unused;
}

/* It runs where a compiler does, and stands for the worst of them. */
static char *disturb(const char *binary, const char *options) {
    (void)options;
    (void)binary;
    disturbances++;
    REQUIRE_EQUAL(fegetround(), FE_TONEAREST);
    REQUIRE_EQUAL(MB_CUR_MAX, 1);
    srand((unsigned)random());
    srand48(lrand48());
    setlocale(LC_ALL, "C");
    signal(SIGINT, SIG_IGN);
    pthread_t other;
    REQUIRE(pthread_create(&other, NULL, act_meanwhile, NULL) == 0 &&
            pthread_join(other, NULL) == 0);
    fesetround(FE_DOWNWARD);
    feraiseexcept(FE_INVALID);
    errno = ENOENT;
    return NULL;
}

int main(void) {
    set_up_state();
    const long expected[] = {random(), lrand48(), random(), lrand48(), random(), lrand48()};
    set_up_state();
    REQUIRE_EQUAL(random(), expected[0]);
    REQUIRE_EQUAL(lrand48(), expected[1]);

    struct cto_source source = {.name = "disturbing",
                                .text = "__kernel void nothing(void) {}",
                                .rewrite_binary = disturb,
                                .is_optional = true};
    struct cto_program *program;
    REQUIRE_EQUAL(cto_program_get(&source, &program), ctoErrorInvalidKernelImage);
    REQUIRE_EQUAL(disturbances, 1);
    REQUIRE_EQUAL(errno, EDOM);
    REQUIRE_EQUAL(drawn_meanwhile[0], expected[2]);
    REQUIRE_EQUAL(drawn_meanwhile[1], expected[3]);
    REQUIRE_EQUAL(random(), expected[4]);
    REQUIRE_EQUAL(lrand48(), expected[5]);
    REQUIRE(signal(SIGUSR2, SIG_DFL) == programs_handler);
    REQUIRE(signal(SIGFPE, SIG_DFL) == programs_handler);
    REQUIRE(strcmp(setlocale(LC_ALL, NULL), "C.utf8") == 0 && MB_CUR_MAX > 1);
    REQUIRE(signal(SIGINT, SIG_DFL) == programs_handler);
    REQUIRE_EQUAL(fegetround(), FE_UPWARD);
    REQUIRE_EQUAL(fetestexcept(FE_INVALID), 0);
}
