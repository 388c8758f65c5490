// Uses each rule of rules.yaml.
#include "old.h"

void run(OldType *pointer, OldClass object) {
    set_all(pointer, 1 + red, OLD_MACRO);
    restart(1, 2);
    object.size = object.size + object.breadth;
    object.grow(least(&object.breadth, 2), least(nullptr));
}
