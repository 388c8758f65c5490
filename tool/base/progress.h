// Says on standard error what a long run is doing. A terminal gets one line, which is rewritten. A
// log gets a line now and then, and a short run leaves nothing in it.
#ifndef CUTOVER_BASE_PROGRESS_H
#define CUTOVER_BASE_PROGRESS_H

#include <glib.h>

// The run has come to this.
void progress_begin(const char *format, ...) G_GNUC_PRINTF(1, 2);
// It is still there. For a loop that waits.
void progress_tick(void);
void progress_end(void);

#endif
