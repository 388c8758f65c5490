/* Messages on stderr, one whole line each, prefixed with "cutover: ". Safe from any thread. */
#ifndef CUTOVER_CORE_LOG_H
#define CUTOVER_CORE_LOG_H

#include <stdbool.h>

#define CTO_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* Whether CUTOVER_LOG is set to anything but "" or "0". It is read once. */
bool cto_log_enabled(void);

/* Explains a refusal or a choice, only under CUTOVER_LOG. */
void cto_log(const char *format, ...) CTO_PRINTF(1);

/* Always prints. For faults that a status alone would hide, since many programs check none. */
void cto_report(const char *format, ...) CTO_PRINTF(1);

/* From now on the calling thread's reports are only logged, as it does what nobody asked for. */
void cto_report_only_in_log(void);
bool cto_reports_only_in_log(void);

#endif
