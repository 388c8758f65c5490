/* Peer access. Each device has an OpenCL context of its own, so only those whose memory is the
 * host's reach each other's. Copies between devices need no access: see transit.h. */
#include "core/peers.h"

#include "core/device.h"
#include "core/error.h"

#include <stdatomic.h>

/* Two sets of devices. */
struct peers {
    atomic_uint enabled, visitors;
};

CTO_PER_DEVICE(struct peers, peers, {0})

static bool shares_host_memory(int number) {
    const struct cto_device *device;
    return cto_device_by_number(number, &device) == ctoSuccess && device->shares_host_memory;
}

bool cto_peers_can_reach(int device, int owner) {
    return device == owner || (shares_host_memory(device) && shares_host_memory(owner));
}

void cto_peers_note_visit(int owner) { peers_of(owner)->visitors |= 1u << cto_current_device(); }

unsigned cto_peers_users(int owner) { return peers_of(owner)->visitors | 1u << owner; }

void cto_peers_reset(void) { peers()->enabled = 0; }

ctoError_t cto_peers_check(int device, int peer) {
    CTO_TRY(cto_error_record(cto_device_by_number(device, NULL)));
    return cto_error_record(cto_device_by_number(peer, NULL));
}

/* A device is not its own peer. */
static ctoError_t check_distinct_pair(int device, int peer) {
    CTO_TRY(cto_peers_check(device, peer));
    return cto_error_record(device == peer ? ctoErrorInvalidDevice : ctoSuccess);
}

ctoError_t ctoDeviceCanAccessPeer(int *canAccessPeer, int device, int peerDevice) {
    CTO_TRY(cto_error_require(canAccessPeer));
    CTO_TRY(cto_peers_check(device, peerDevice));
    *canAccessPeer = device != peerDevice && cto_peers_can_reach(device, peerDevice);
    return ctoSuccess;
}

ctoError_t ctoDeviceEnablePeerAccess(int peerDevice, unsigned int flags) {
    CTO_TRY(cto_error_require(flags == 0));
    CTO_TRY(check_distinct_pair(cto_current_device(), peerDevice));
    if (!cto_peers_can_reach(cto_current_device(), peerDevice))
        return cto_error_record(ctoErrorPeerAccessUnsupported);
    cto_peers_note_visit(peerDevice);
    const unsigned peer = 1u << peerDevice, former = atomic_fetch_or(&peers()->enabled, peer);
    return cto_error_record(former & peer ? ctoErrorPeerAccessAlreadyEnabled : ctoSuccess);
}

ctoError_t ctoDeviceDisablePeerAccess(int peerDevice) {
    CTO_TRY(cto_peers_check(cto_current_device(), peerDevice));
    const unsigned peer = 1u << peerDevice, former = atomic_fetch_and(&peers()->enabled, ~peer);
    return cto_error_record(former & peer ? ctoSuccess : ctoErrorPeerAccessNotEnabled);
}

ctoError_t ctoDeviceGetP2PAttribute(int *value, enum ctoDeviceP2PAttr attribute, int srcDevice,
                                    int dstDevice) {
    CTO_TRY(cto_error_require(value));
    CTO_TRY(check_distinct_pair(srcDevice, dstDevice));
    CTO_TRY(cto_error_require(attribute >= ctoDevP2PAttrPerformanceRank &&
                              attribute <= ctoDevP2PAttrCudaArrayAccessSupported));
    *value = attribute != ctoDevP2PAttrPerformanceRank && cto_peers_can_reach(srcDevice, dstDevice);
    return ctoSuccess;
}
