#include <cutover/api.h>
int mine = 100;

int last(void) { return ctoGetLastError(); }
