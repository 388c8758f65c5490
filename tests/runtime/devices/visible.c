/* Which of a platform's devices a program sees, and in what order. */
#include "pair.h"

static const char *expected; /* the place of each in the platform, as a digit */

static void test_places(void) {
    int count = -1;
    REQUIRE_EQUAL(ctoGetDeviceCount(&count), *expected ? ctoSuccess : ctoErrorNoDevice);
    REQUIRE_EQUAL(count, strlen(expected));
    for (int number = 0; number < count; number++) {
        const struct cto_device *device;
        REQUIRE_SUCCESS(cto_device_by_number(number, &device));
        REQUIRE_EQUAL(device->place, expected[number] - '0');
    }
}

static void check(const char *visible, const char *places) {
    expected = places;
    run_with("CUDA_VISIBLE_DEVICES", visible, test_places);
}

static int ends[2];

static void send_last_uuid(void) {
    const struct cto_device *device;
    char uuid[CTO_UUID_TEXT_SIZE];
    REQUIRE_SUCCESS(cto_device_by_number(2, &device));
    cto_device_spell_uuid(device, uuid);
    REQUIRE_EQUAL(write(ends[1], uuid, sizeof uuid), sizeof uuid);
}

static void test_a_number_names_one(void) { REQUIRE_EQUAL(cto_device_count(), 1); }

int main(void) {
    setenv("CUTOVER_DEVICE", "Portable Computing Language", 1);
    skip_without_two_devices();
    setenv("POCL_DEVICES", "pthread pthread pthread", 1);
    check("2, 0", "20");
    check("1,7,0", "1");
    check("0,1,0", "01");
    check("-1", "");
    check("", "");

    char uuid[CTO_UUID_TEXT_SIZE];
    REQUIRE_SUCCESS(pipe(ends));
    run_with("CUDA_VISIBLE_DEVICES", "0,1,2", send_last_uuid);
    REQUIRE_EQUAL(read(ends[0], uuid, sizeof uuid), sizeof uuid);
    check(uuid, "2");
    strcpy(uuid + strlen("GPU-123456"), ",0");
    check(uuid, "20");
    run_with("CUTOVER_DEVICE", "1", test_a_number_names_one);
}
