/** @file
 * The reference solution of reduction/segments: one tree for a tile, which all its segments share.
 *
 * In step 3 the segments decided how the values were read. Here a block loads a tile of values at
 * full speed, whatever the segments, and sums it as a tree in shared memory, keeping every level.
 * Any run of values is then the sum of a few nodes, so one thread can take a piece of any length.
 * The next tile is on its way meanwhile.
 */
#include "gpulab.cuh"
#include "reduction.h"

enum {
  BLOCK_SIZE = 256,
  FAN = 4,     // a node is the sum of a float4 in the level below
  TILE = 4096, // a power of FAN
  TREE_NODES = (TILE * FAN - 1) / (FAN - 1),
  SHARE = 3 * TILE, // of one block: more would save searches, but end with a longer wait
  LOADS = TILE / FAN / BLOCK_SIZE,
};

const unsigned ALL_LANES = 0xffffffff;

__device__ float vector_sum(float4 vector) { return (vector.x + vector.y) + (vector.z + vector.w); }

/** The four values from `first` on, with zeros in place of those past the end. */
__device__ float4 load_guarded(const float *values, int first, int n) {
  return make_float4(first < n ? values[first] : 0, first + 1 < n ? values[first + 1] : 0,
                     first + 2 < n ? values[first + 2] : 0, first + 3 < n ? values[first + 3] : 0);
}

/** The segment that holds a value. The whole warp must call it, and tries 32 places at a time. */
__device__ int segment_of(int index, const int *offsets, int segments) {
  int low = 0;
  for (unsigned span = segments; span > 1;) {
    span = (span + WARP_SIZE - 1) / WARP_SIZE;
    int tried = low + threadIdx.x % WARP_SIZE * span;
    unsigned begun = __ballot_sync(ALL_LANES, tried < segments && offsets[tried] <= index);
    low += (__popc(begun) - 1) * span;
  }
  return low;
}

/** Fills in the levels above the lowest two. The whole block must call it. */
__device__ void finish_tree(float *tree) {
  static_assert(TILE / FAN / FAN <= BLOCK_SIZE, "each node of the third level needs a thread");
  float *level = tree + TILE;
#pragma unroll
  for (int size = TILE / FAN; size > 1; level += size, size /= FAN) {
    if (threadIdx.x < size / FAN)
      level[size + threadIdx.x] = vector_sum(((const float4 *)level)[threadIdx.x]);
    __syncthreads(); // a level must be whole before anything reads it
  }
}

/** The sum of a tile's values from `begin` to just before `end`. */
__device__ float sum_range(const float *tree, unsigned begin, unsigned end) {
  float sum = 0;
  const float *level = tree;
  // Take the stray nodes at both ends. Between them lie whole groups, so go up to their parents.
  for (unsigned size = TILE; begin < end; level += size, size /= FAN) {
    unsigned inner_begin = min((begin + FAN - 1) / FAN * FAN, end);
    unsigned inner_end = max(end / FAN * FAN, inner_begin);
    for (unsigned k = 0; k < FAN - 1; k++) {
      if (begin + k < inner_begin)
        sum += level[begin + k];
      if (inner_end + k < end)
        sum += level[inner_end + k];
    }
    begin = inner_begin / FAN;
    end = inner_end / FAN;
  }
  return sum;
}

/** Starts loading this thread's part of a tile. */
__device__ void load_tile(const float *values, int tile_begin, int n, float4 *loaded) {
  int own = tile_begin + threadIdx.x * FAN;
  if (tile_begin + TILE <= n) {
    for (int k = 0; k < LOADS; k++) // __ldcs says that they need not stay in the cache
      loaded[k] = __ldcs((const float4 *)&values[own + k * BLOCK_SIZE * FAN]);
  } else {
    for (int k = 0; k < LOADS; k++)
      loaded[k] = load_guarded(values, own + k * BLOCK_SIZE * FAN, n);
  }
}

/** A later one of this thread's segments in the same run of empty ones, found by doubling leaps. */
__device__ int leap_over_empty(const int *offsets, int segment, int segments) {
  int place = offsets[segment];
  for (int leap = BLOCK_SIZE; leap < segments - segment && offsets[segment + leap + 1] == place;
       leap *= 2)
    segment += leap;
  return segment;
}

/** Sums the pieces in a tile. The thread with the last one notes the next tile's first segment.
 * Looking for runs of empty segments costs a load, so it is left to inputs that must have some. */
__device__ void add_pieces(const float *tree, int tile_begin, const int *offsets, int first,
                           int segments, bool is_sparse, float *sums, int *next_first) {
  int tile_end = tile_begin + TILE;
  for (int segment = first + threadIdx.x; segment < segments; segment += BLOCK_SIZE) {
    int begin = offsets[segment], end = offsets[segment + 1];
    if (begin >= tile_end)
      return;
    if (is_sparse && begin == end) { // its sum is 0 already
      segment = leap_over_empty(offsets, segment, segments);
      continue;
    }
    float sum =
        sum_range(tree, max(begin, tile_begin) - tile_begin, min(end, tile_end) - tile_begin);
    if (begin >= tile_begin && end <= tile_end)
      sums[segment] = sum;
    else
      atomicAdd(&sums[segment], sum); // other tiles hold its other pieces
    if (end >= tile_end)
      *next_first = end > tile_end ? segment : segment + 1;
  }
}

__global__ void __launch_bounds__(BLOCK_SIZE)
    add_shares(const float *values, int n, int share, const int *offsets, int segments,
               float *sums) {
  __shared__ __align__(sizeof(float4)) float tree[TREE_NODES]; // level by level, from the values up
  __shared__ int first_segment;
  int share_begin = blockIdx.x * share, share_end = min(share_begin + share, n);
  float4 loaded[LOADS];
  load_tile(values, share_begin, n, loaded);
  if (threadIdx.x < WARP_SIZE) { // search while the values are on their way
    int found = segment_of(share_begin, offsets, segments);
    if (threadIdx.x == 0)
      first_segment = found;
  }

  for (int tile_begin = share_begin; tile_begin < share_end; tile_begin += TILE) {
    for (int k = 0; k < LOADS; k++) {
      ((float4 *)tree)[k * BLOCK_SIZE + threadIdx.x] = loaded[k];
      tree[TILE + k * BLOCK_SIZE + threadIdx.x] = vector_sum(loaded[k]);
    }
    if (tile_begin + TILE < share_end) // the next tile arrives while this one is summed
      load_tile(values, tile_begin + TILE, n, loaded);
    __syncthreads(); // the lowest two levels, and first_segment, must be there before they are read
    int first = first_segment;
    finish_tree(tree);
    add_pieces(tree, tile_begin, offsets, first, segments, segments > n, sums, &first_segment);
    __syncthreads(); // every thread must be done with this tree before the next replaces it
  }
}

void reduce_segments(const float *values, int n, const int *offsets, int segments, float *sums) {
  cudaMemsetAsync(sums, 0, segments * sizeof *sums);
  int share = segments > n ? TILE : SHARE; // passing over empty segments is then most of the work
  if (n > 0)
    add_shares<<<ceil_div(n, share), BLOCK_SIZE>>>(values, n, share, offsets, segments, sums);
}
