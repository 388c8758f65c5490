// Where the recorder's files are inside the sandbox. The paths are fixed, since a #! line and
// LD_PRELOAD cannot hold every path that an installation may have.
#ifndef CUTOVER_RECORDER_PLACES_H
#define CUTOVER_RECORDER_PLACES_H

#define RECORDER_FOLDER "/tmp/.cutover-recorder"
#define RECORDER_PROGRAM RECORDER_FOLDER "/record"
#define RECORDER_HOOK RECORDER_FOLDER "/hook.so"
#define RECORDER_NVCC RECORDER_FOLDER "/nvcc"
#define RECORDER_JOURNAL RECORDER_FOLDER "/journal"

// Tools are recorded while this is set. It names the build's own output streams.
#define RECORDER_VARIABLE "CUTOVER_RECORDING"

#endif
