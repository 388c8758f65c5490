/* Choosing and describing the device, and the state of errors. */
#include "core/error.h"
#include "support.h"

/* Opens the device, and checks the status and what is said on stderr. */
static void check_opening_fails(ctoError_t status, const char *words) {
    FILE *messages = tmpfile();
    int original = dup(STDERR_FILENO), count = -1;
    dup2(fileno(messages), STDERR_FILENO);
    ctoError_t counted = ctoGetDeviceCount(&count);
    dup2(original, STDERR_FILENO);

    char text[4096] = "";
    REQUIRE_SUCCESS(fseek(messages, 0, SEEK_SET));
    REQUIRE(fread(text, 1, sizeof text - 1, messages) > 0 && strstr(text, words));
    fclose(messages);
    REQUIRE_EQUAL(counted, status);
    REQUIRE_EQUAL(count, 0);
    void *pointer;
    REQUIRE_REFUSED(ctoMalloc(&pointer, 1), status);
    REQUIRE_REFUSED(ctoStreamSynchronize(NULL), status);
}

static void test_no_driver(void) {
    unsetenv("OCL_ICD_FILENAMES");
    check_opening_fails(ctoErrorNoDevice, "apt install pocl-opencl-icd");
}

static void test_no_match(void) {
    check_opening_fails(ctoErrorNoDevice, "matches none of these devices:\n  0: ");
}

static void test_unknown_memory_mode(void) {
    check_opening_fails(ctoErrorInitializationError, "none of address, svm and buffer");
}

static int attribute(enum ctoDeviceAttr name) {
    int value;
    REQUIRE_SUCCESS(ctoDeviceGetAttribute(&value, name, 0));
    return value;
}

static void test_properties(void) {
    struct ctoDeviceProp prop;
    int value;
    REQUIRE_SUCCESS(ctoGetDeviceProperties(&prop, 0));
    printf("device: %s\n", prop.name);
    REQUIRE(prop.name[0] && prop.major >= 5 && prop.multiProcessorCount > 0 && prop.clockRate > 0);
    REQUIRE(prop.maxThreadsPerMultiProcessor >= prop.maxThreadsPerBlock);
    REQUIRE(prop.sharedMemPerBlockOptin >= prop.sharedMemPerBlock);
    REQUIRE_EQUAL(attribute(ctoDevAttrWarpSize), 32);
    REQUIRE_EQUAL(attribute(ctoDevAttrMaxGridDimY), 65535);
    REQUIRE_EQUAL(attribute(ctoDevAttrMaxBlockDimZ), prop.maxThreadsDim[2]);
    REQUIRE_EQUAL(attribute(ctoDevAttrMaxSharedMemoryPerBlock), prop.sharedMemPerBlock);
    REQUIRE_REFUSED(ctoDeviceGetAttribute(&value, (enum ctoDeviceAttr)0, 0), ctoErrorInvalidValue);
    REQUIRE_REFUSED(ctoDeviceGetAttribute(&value, (enum ctoDeviceAttr)9999, 0),
                    ctoErrorInvalidValue);
    REQUIRE_REFUSED(ctoGetDeviceProperties(&prop, 1), ctoErrorInvalidDevice);
}

static void test_last_error(void) {
    REQUIRE_EQUAL(ctoSetDevice(-1), ctoErrorInvalidDevice);
    REQUIRE_SUCCESS(ctoThreadSynchronize());
    REQUIRE_EQUAL(ctoPeekAtLastError(), ctoErrorInvalidDevice);
    REQUIRE_EQUAL(ctoGetLastError(), ctoErrorInvalidDevice);
    REQUIRE_SUCCESS(ctoGetLastError());
    REQUIRE(strcmp(ctoGetErrorName(ctoErrorNotReady), "cudaErrorNotReady") == 0);
    REQUIRE(strcmp(ctoGetErrorString(ctoErrorMemoryAllocation), "out of memory") == 0);
    REQUIRE(strcmp(ctoGetErrorString((ctoError_t)12345), "unrecognized error code") == 0);
}

static int explanations;

static void explain(void) { explanations++; }

static void test_fault_and_limits_last_until_a_reset(void) {
    static int word;
    size_t stack_size;
    void *memory;
    REQUIRE_SUCCESS(ctoMalloc(&memory, 4));
    REQUIRE_SUCCESS(ctoDeviceSetLimit(ctoLimitStackSize, 4096));
    REQUIRE_SUCCESS(ctoDeviceGetLimit(&stack_size, ctoLimitStackSize));
    REQUIRE_EQUAL(stack_size, 4096);
    cto_error_watch(&word, explain);
    word = ctoErrorAssert;
    REQUIRE_REFUSED(ctoDeviceSynchronize(), ctoErrorAssert);
    REQUIRE_REFUSED(ctoStreamSynchronize(NULL), ctoErrorAssert);
    REQUIRE_REFUSED(ctoMemset(memory, 0, 4), ctoErrorAssert);
    REQUIRE_EQUAL(ctoGetLastError(), ctoErrorAssert);
    REQUIRE_EQUAL(explanations, 1);

    REQUIRE_SUCCESS(ctoDeviceReset());
    REQUIRE_SUCCESS(ctoGetLastError());
    REQUIRE_SUCCESS(ctoDeviceSynchronize());
    REQUIRE_SUCCESS(ctoDeviceGetLimit(&stack_size, ctoLimitStackSize));
    REQUIRE_EQUAL(stack_size, 1024);
}

int main(void) {
    run_with("OCL_ICD_VENDORS", "/nonexistent", test_no_driver);
    run_with("CUTOVER_DEVICE", "an abacus", test_no_match);
    run_with("CUTOVER_DEVICE", "99", test_no_match);
    run_with("CUTOVER_MEMORY", "tape", test_unknown_memory_mode);
    test_properties();
    test_last_error();
    test_fault_and_limits_last_until_a_reset();
}
