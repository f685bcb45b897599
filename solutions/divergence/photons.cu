/** @file
 * The reference solution of divergence/photons: launches are delayed, and made together.
 *
 * Step 2 voted, stored and launched after every flight, for the few lanes whose photon had just
 * ended. Here those lanes wait for up to two more flights, so that more of them share the cost.
 * Once no photon is left to launch there is nothing to vote on, and a plain loop finishes the rest.
 */
#include "divergence.h"
#include "gpulab.cuh"
#include "photon.h"

enum { BLOCK_SIZE = 256, FLIGHTS_A_VOTE = 3 };
const unsigned ALL_LANES = 0xffffffff;

/** Each warp traces `share` photons. */
__global__ void trace(Slab slab, uint32_t seed, uint8_t *fates, uint32_t *scatterings, int n,
                      int share) {
  int warp = (blockIdx.x * blockDim.x + threadIdx.x) / WARP_SIZE, lane = threadIdx.x % WARP_SIZE;
  int first = warp * share, end = min(first + share, n);
  unsigned lanes_before = (1U << lane) - 1;
  int next = first + WARP_SIZE; // the first photon that no lane has taken; the same in all lanes
  int i = first + lane, fate = IN_FLIGHT;
  Photon photon = photon_launch(seed, i);
  while (next < end) {
    for (int k = 0; k < FLIGHTS_A_VOTE; k++)
      if (fate == IN_FLIGHT)
        fate = photon_advance(&photon, slab);
    unsigned ended = __ballot_sync(ALL_LANES, fate != IN_FLIGHT);
    if (fate != IN_FLIGHT) {
      fates[i] = fate;
      scatterings[i] = photon.scatterings;
      i = next + __popc(ended & lanes_before); // each of these lanes takes a different one
      photon = photon_launch(seed, i);
      fate = IN_FLIGHT;
    }
    next += __popc(ended);
  }
  if (i >= end)
    return;
  while (fate == IN_FLIGHT)
    fate = photon_advance(&photon, slab);
  fates[i] = fate;
  scatterings[i] = photon.scatterings;
}

void trace_photons(float thickness, float albedo, float anisotropy, uint32_t seed, uint8_t *fates,
                   uint32_t *scatterings, int n) {
  Slab slab = {thickness, albedo, anisotropy};
  int blocks = resident_grid(n, BLOCK_SIZE);
  int share = ceil_div(n, blocks * BLOCK_SIZE / WARP_SIZE);
  trace<<<blocks, BLOCK_SIZE>>>(slab, seed, fates, scatterings, n, share);
}
