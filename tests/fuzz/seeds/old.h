// Names of the user's own, for rules.yaml to map.
#pragma once
#define OLD_MACRO 1
struct OldType {};
struct OldClass {
    int size, breadth;
    void grow(int, int);
};
enum Color { red };
int least(int *, int = 0);
void set_all(void *, int, int);
void restart(int, int);
