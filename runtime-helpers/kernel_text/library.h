/* The text of device/library.clh. It is read like a project's own kernel header, so a kernel gets
 * only what it reaches, and its digest covers that. */
#ifndef CUTOVER_KERNEL_TEXT_LIBRARY_H
#define CUTOVER_KERNEL_TEXT_LIBRARY_H

#define CTO_LIBRARY_HEADER "device/library.clh"

extern const char cto_library_text[];

#endif
