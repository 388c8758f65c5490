// What the author's template takes from its parameters. Instances that agree on such a thing hide
// that from the shared body, and a later instance may not agree.
#ifndef CUTOVER_DEVICE_SHARE_DEPENDENCE_H
#define CUTOVER_DEVICE_SHARE_DEPENDENCE_H

#include "device/share/parameters.h"

// Whether the tokens from `first` up to `end` name a parameter, or a constant or an alias that the
// function has made of one.
bool dependence_in(const Body *body, const Token *first, const Token *end);

// Marks those parameters as doubted.
void dependence_doubt(const Body *body, const Token *first, const Token *end);

// A comment with the author's text, if `word`, which is the same in all instances, stands for an
// instantiation or a trait that depends on a parameter. Else NULL.
const char *dependence_comment(const Body *body, const Row *row, const char *word);

#endif
