/** @file
 * The reference solution of kmeans/step: assign.cu's kernels, with the sums fused into them.
 *
 * Read assign.cu first: it explains the scores and their error bound. With many coordinates, a warp
 * adds its points to one of many copies in global memory, as in step 4, and those atomics travel
 * while other warps multiply. With few, the atomics would be all the time, so a block keeps its
 * sums in shared memory, in a copy for each lane.
 */
#include "gpulab.cuh"
#include "kmeans.h"
#include "tensor.cuh"

enum {
  BLOCK_SIZE = 128,
  PREPARING_WARPS = 32, // of a block, each with a centre
  GROUPS = 2,           // at a time: one is ranked while the other is multiplied
  RADIUS = 1024,        // of the scaled centres, which leaves room for points far outside
  FEW_DIMS = 4,         // up to this, direct distances are the faster
  FEW_TERMS = 256,      // and up to this k * dims too, below a whole slice
  PACK = 4,             // points of a thread, in direct distances
  COPIES = 32,          // of the sums in global memory
  MAX_COPIES = 256,     // with few centres, where more warps meet at each
  BUSY_POINTS = 4096,   // for each copy, below which more copies cost more than they save
  SPREAD_ROWS = 1024,   // of sums in all the copies, past which warps seldom meet
  ROOM = 1 << 19,       // floats for those copies
  SECTOR = 8,           // floats
  SHARED_ROOM = 7168,   // floats for the copies in shared memory
};

const unsigned ALL_LANES = 0xffffffff;

struct Job {
  const float *points, *centres;
  int *labels;
  int n, dims, k;
  int stride, copies, shared_copies; // a row of sums is whole sectors
};

/** A point's two lowest scores so far, and whose the lowest is. */
struct __align__(16) Ranking {
  float best, second;
  int label;
  float square; // |x|^2, for the error bound
};

#define UNRANKED (Ranking{INFINITY, INFINITY})

// For the tensor cores, a point or centre p is first mapped to p * scale + shift.
__device__ float scale;
__device__ float4 shift[MAX_DIMS / QUAD];
__device__ Split split_centres[MAX_CENTRES * MAX_DIMS / QUAD]; // -c, as [group][slice][lane]
__device__ __align__(8) float starts[MAX_CENTRES]; // |c|^2 / 2, less its share of the error
__device__ __align__(16) float columns[MAX_DIMS][MAX_CENTRES]; // the centres as given, transposed

struct __align__(128) Totals {
  int counts[MAX_CENTRES];
  float sums[ROOM]; // [copies][k][stride]
};

__device__ Totals totals;

/** A score is off by at most this times |x|^2 / 2 + |c|^2. In roundings, an addition on the tensor
 * cores counts for 3, and 16 cover the split and the mapping. */
__device__ float error_share(int slices) { return (3 * slices * SLICE + 16) * 0x1p-24f; }

/** The compiler must leave registers for so many blocks on a multiprocessor. */
constexpr int least_resident(int slices) {
  return slices == 1 ? 6 : slices == 2 ? 4 : slices <= 4 ? 3 : 2;
}

__device__ float warp_sum(float value) {
  for (int distance = WARP_SIZE / 2; distance > 0; distance /= 2)
    value += __shfl_xor_sync(ALL_LANES, value, distance);
  return value;
}

__device__ void rank(Ranking *ranking, float score, int label) {
  ranking->second = fminf(ranking->second, fmaxf(ranking->best, score));
  ranking->label = score < ranking->best ? label : ranking->label;
  ranking->best = fminf(ranking->best, score);
}

/** A warp for each centre, and four coordinates a lane. Every block finds the same mapping. */
__global__ void __launch_bounds__(PREPARING_WARPS *WARP_SIZE) prepare_centres(Job job, int slices) {
  __shared__ float4 sums[PREPARING_WARPS][WARP_SIZE];
  __shared__ float reaches[PREPARING_WARPS];
  int lane = threadIdx.x % WARP_SIZE, warp = threadIdx.x / WARP_SIZE, left = job.dims - lane * QUAD;
  const float *column = &job.centres[lane * QUAD];
  float4 first = load_four(column, left), sum = {};
  float reach = 0; // at least the squared distance from the first centre to any other
  for (int c = warp; c < job.k; c += PREPARING_WARPS) {
    float4 offset = scale_add(first, -1, load_four(&column[c * job.dims], left));
    sum = scale_add(offset, 1, sum);
    reach = fmaxf(reach, squared(offset));
  }
  sums[warp][lane] = sum;
  reaches[warp] = warp_sum(reach);
  __syncthreads(); // each warp now joins what all of them found
  float4 mean = first;
  for (int other = 0; other < PREPARING_WARPS; other++) {
    mean = scale_add(sums[other][lane], 1.0f / job.k, mean);
    reach = fmaxf(reach, reaches[other]);
  }
  float by = reach > 0 ? ldexpf(RADIUS, -ilogbf(reach) / 2) : 1; // a power of two, which is exact
  scale = by;
  shift[lane] = scale_add(mean, -by, {});

  int c = blockIdx.x * PREPARING_WARPS + warp; // those past the last are infinitely far away
  float4 negated =
      c < job.k ? scale_add(load_four(&column[c * job.dims], left), -by, scale_add(mean, by, {}))
                : float4{};
  starts[c] = c < job.k ? warp_sum(squared(negated)) * (0.5f - error_share(slices)) : INFINITY;
  if (lane / QUAD < slices)
    split_centres[(c / GROUP * slices + lane / QUAD) * WARP_SIZE + c % GROUP * QUAD + lane % QUAD] =
        split(negated);
  for (int d = lane; d < job.dims; d += WARP_SIZE)
    columns[d][c] = c < job.k ? job.centres[c * job.dims + d] : INFINITY;
}

/** The centre nearest to one point, by direct distances. The whole warp must call it. */
__device__ int settle_close_call(Job job, const float *point) {
  Ranking ranking = UNRANKED;
  for (int c = threadIdx.x % WARP_SIZE * 4; c < job.k; c += WARP_SIZE * 4) {
    float4 sums = {};
#pragma unroll 8
    for (int d = 0; d < job.dims; d++) {
      float4 gap =
          scale_add({1, 1, 1, 1}, -__ldg(&point[d]), __ldg((const float4 *)&columns[d][c]));
      sums = {sums.x + gap.x * gap.x, sums.y + gap.y * gap.y, sums.z + gap.z * gap.z,
              sums.w + gap.w * gap.w};
    }
    rank(&ranking, sums.x, c);
    rank(&ranking, sums.y, c + 1);
    rank(&ranking, sums.z, c + 2);
    rank(&ranking, sums.w, c + 3);
  }
  for (int distance = WARP_SIZE / 2; distance > 0; distance /= 2)
    rank(&ranking, __shfl_xor_sync(ALL_LANES, ranking.best, distance),
         __shfl_xor_sync(ALL_LANES, ranking.label, distance));
  return ranking.label;
}

/** Loads, maps and splits this lane's share of its quad's four points, and sums their squares. */
template <int SLICES>
__device__ void load_quad(Job job, int own, bool is_aligned, Split rows[QUAD][SLICES],
                          Ranking *rankings) {
  int place = threadIdx.x % QUAD;
#pragma unroll
  for (int r = 0; r < QUAD; r++) {
    const float *from = &job.points[min(own - place + r, job.n - 1) * job.dims + place * QUAD];
#pragma unroll
    for (int s = 0; s < SLICES; s++) {
      float4 given = load_four(&from[s * SLICE], job.dims - place * QUAD - s * SLICE, is_aligned);
      float4 mapped = scale_add(given, __ldg(&scale), __ldg(&shift[s * QUAD + place]));
      rankings[r].square += squared(mapped);
      rows[r][s] = split(mapped);
    }
  }
}

/** Scores two points against a group of centres, and ranks the two centres that this lane gets. */
template <int SLICES>
__device__ void rank_group(const Split rows[2][SLICES], int group, Ranking *rankings) {
  int lane = threadIdx.x % WARP_SIZE, c = group * GROUP + lane % QUAD * 2;
  Split centre[SLICES];
  float4 sums = {};
#pragma unroll
  for (int s = 0; s < SLICES; s++) { // the small products first, while rounding costs little
    centre[s] = split_centres[(group * SLICES + s) * WARP_SIZE + lane];
    multiply_add(rows[0][s].low, rows[1][s].low, centre[s].high, &sums);
    multiply_add(rows[0][s].high, rows[1][s].high, centre[s].low, &sums);
  }
#pragma unroll
  for (int s = 0; s < SLICES; s++)
    multiply_add(rows[0][s].high, rows[1][s].high, centre[s].high, &sums);
  float2 start = __ldg((const float2 *)&starts[c]);
  rank(&rankings[0], start.x + sums.x, c);
  rank(&rankings[0], start.y + sums.y, c + 1);
  rank(&rankings[1], start.x + sums.z, c);
  rank(&rankings[1], start.y + sums.w, c + 1);
}

/** The label of point `own`. The whole warp must call it, for 32 points in a row. */
template <int SLICES> __device__ int nearest_by_products(Job job, int own) {
  Split rows[QUAD][SLICES];
  Ranking rankings[QUAD] = {UNRANKED, UNRANKED, UNRANKED, UNRANKED};
  if (job.dims % QUAD == 0) // tested once, so that all the loads can be on their way together
    load_quad<SLICES>(job, own, true, rows, rankings);
  else
    load_quad<SLICES>(job, own, false, rows, rankings);
#pragma unroll 1
  for (int group = 0; group * GROUP < job.k; group += GROUPS)
#pragma unroll
    for (int next = 0; next < GROUPS; next++) {
      rank_group<SLICES>(&rows[0], group + next, &rankings[0]);
      rank_group<SLICES>(&rows[2], group + next, &rankings[2]);
    }

  // Each lane has seen a quarter of the centres for four points. It now takes all four for one.
  __shared__ Ranking quarters[QUAD][BLOCK_SIZE + 1];
  for (int r = 0; r < QUAD; r++)
    quarters[r][threadIdx.x] = rankings[r];
  __syncwarp();
  Ranking whole = UNRANKED;
  for (int other = 0; other < QUAD; other++) {
    Ranking quarter = quarters[threadIdx.x % QUAD][threadIdx.x / QUAD * QUAD + other];
    whole.second = fminf(whole.second, quarter.second);
    rank(&whole, quarter.best, quarter.label);
    whole.square += quarter.square;
  }
  __syncwarp(); // before the next points' quarters replace these

  // `starts` has allowed for the other centres' errors. The 1 is for halves that underflow. A point
  // too far out for halves has scores of NaN, and is not sure either.
  float margin = error_share(SLICES) * (whole.square + 4 * starts[whole.label] + 1);
  bool is_sure = whole.second - whole.best > margin;
  int lane = threadIdx.x % WARP_SIZE;
  for (unsigned waiting = __ballot_sync(ALL_LANES, !is_sure && own < job.n); waiting;
       waiting &= waiting - 1) {
    int owner = __ffs(waiting) - 1;
    int label = settle_close_call(job, &job.points[(own - lane + owner) * job.dims]);
    whole.label = lane == owner ? label : whole.label;
  }
  return whole.label;
}

__device__ float *own_copy(Job job) {
  return &totals.sums[blockIdx.x % job.copies * job.k * job.stride];
}

/** Adds the 32 points of a warp to a copy of the sums. Each half of the warp takes every other. */
template <int SLICES> __device__ void add_points(Job job, int first, int label, float *copy) {
  int half = threadIdx.x % WARP_SIZE / SLICE, d = threadIdx.x % SLICE;
  const float *from = &job.points[(first + half) * job.dims + d];
  float *to[WARP_SIZE / 2], values[WARP_SIZE / 2];
  for (int j = 0; j < WARP_SIZE / 2; j++)
    to[j] = &copy[__shfl_sync(ALL_LANES, label * job.stride, 2 * j + half) + d];
#pragma unroll
  for (int s = 0; s < SLICES && s * SLICE + d < job.dims; s++) {
    for (int j = 0; j < WARP_SIZE / 2; j++) // all first: the compiler moves no load past an atomic
      values[j] = (from + 2 * j * job.dims)[s * SLICE];
    for (int j = 0; j < WARP_SIZE / 2; j++)
      atomicAdd(&to[j][s * SLICE], values[j]);
  }
}

template <int SLICES>
__global__ void __launch_bounds__(BLOCK_SIZE, least_resident(SLICES)) by_products(Job job) {
  __shared__ int counts[MAX_CENTRES];
  for (int c = threadIdx.x; c < job.k; c += BLOCK_SIZE)
    counts[c] = 0;
  __syncthreads(); // clear before counting
  float *copy = own_copy(job);
  int lane = threadIdx.x % WARP_SIZE;
  for (int first = blockIdx.x * BLOCK_SIZE + threadIdx.x - lane; first < job.n;
       first += gridDim.x * BLOCK_SIZE) {
    int own = first + lane, label = nearest_by_products<SLICES>(job, own);
    if (own >= job.n)
      break;
    job.labels[own] = label;
    atomicAdd(&counts[label], 1);
    if (first + WARP_SIZE <= job.n)
      add_points<SLICES>(job, first, label, copy);
    else // the last few points of all
      for (int d = 0; d < job.dims; d++)
        atomicAdd(&copy[label * job.stride + d], job.points[own * job.dims + d]);
  }
  __syncthreads(); // count before handing in
  for (int c = threadIdx.x; c < job.k; c += BLOCK_SIZE)
    atomicAdd(&totals.counts[c], counts[c]);
}

/** The labels of PACK points, a block apart, which it loads into `points`. */
template <int DIMS>
__device__ void nearest_directly(Job job, int first, const float *centres, float points[PACK][DIMS],
                                 Ranking *rankings) {
  for (int p = 0; p < PACK; p++) {
    rankings[p] = UNRANKED;
    for (int d = 0; d < DIMS; d++)
      points[p][d] = job.points[min(first + p * BLOCK_SIZE, job.n - 1) * DIMS + d];
  }
#pragma unroll 4
  for (int c = 0; c < job.k; c++)
    for (int p = 0; p < PACK; p++) {
      float distance = 0;
      for (int d = 0; d < DIMS; d++)
        distance += (points[p][d] - centres[c * DIMS + d]) * (points[p][d] - centres[c * DIMS + d]);
      rank(&rankings[p], distance, c);
    }
}

template <int DIMS> __global__ void __launch_bounds__(BLOCK_SIZE) directly(Job job) {
  extern __shared__ __align__(16) float centres[]; // [k][DIMS], and then the sums and the counts
  int size = job.k * DIMS, copies = job.shared_copies;
  float *sums = &centres[size]; // [k][DIMS][copies]: with 32 copies, each lane keeps to one bank
  int *counts = (int *)&sums[size * copies];
  for (int i = threadIdx.x; i < size * copies + job.k; i += BLOCK_SIZE)
    sums[i] = 0; // and the counts
  for (int i = threadIdx.x; i < size; i += BLOCK_SIZE)
    centres[i] = job.centres[i];
  __syncthreads(); // all must be there before any is used

  for (int first = blockIdx.x * BLOCK_SIZE * PACK + threadIdx.x; first < job.n;
       first += gridDim.x * BLOCK_SIZE * PACK) {
    float points[PACK][DIMS];
    Ranking rankings[PACK];
    nearest_directly<DIMS>(job, first, centres, points, rankings);
#pragma unroll
    for (int p = 0; p < PACK && first + p * BLOCK_SIZE < job.n; p++) {
      int label = job.labels[first + p * BLOCK_SIZE] = rankings[p].label;
      atomicAdd(&counts[label], 1);
      for (int d = 0; d < DIMS; d++)
        atomicAdd(&sums[(label * DIMS + d) * copies + threadIdx.x % copies], points[p][d]);
    }
  }
  __syncthreads(); // add before handing in

  for (int i = threadIdx.x; i < size; i += BLOCK_SIZE) {
    float sum = 0;
    for (int copy = 0; copy < copies; copy++) // each lane starts in another bank
      sum += sums[i * copies + ((i + copy) & (copies - 1))];
    atomicAdd(&own_copy(job)[i / DIMS * job.stride + i % DIMS], sum);
    if (i < job.k)
      atomicAdd(&totals.counts[i], counts[i]);
  }
}

/** A block for each centre, and a thread for each coordinate. */
__global__ void find_means(Job job, float *new_centres) {
  float sum = 0;
#pragma unroll 16
  for (int copy = 0; copy < job.copies; copy++)
    sum += totals.sums[(copy * job.k + blockIdx.x) * job.stride + threadIdx.x];
  int count = totals.counts[blockIdx.x], i = blockIdx.x * job.dims + threadIdx.x;
  new_centres[i] = count > 0 ? sum / count : job.centres[i];
}

typedef void Kernel(Job);

static Kernel *const DIRECTLY[] = {directly<1>,  directly<2>,  directly<3>,  directly<4>,
                                   directly<5>,  directly<6>,  directly<7>,  directly<8>,
                                   directly<9>,  directly<10>, directly<11>, directly<12>,
                                   directly<13>, directly<14>, directly<15>};
static Kernel *const BY_PRODUCTS[] = {by_products<1>, by_products<2>, by_products<3>,
                                      by_products<4>, by_products<5>, by_products<6>,
                                      by_products<7>, by_products<8>};

/** Launches no more blocks than can run at once, given the kernel's registers and shared memory. */
static void launch(Kernel *kernel, Job job, int points_a_block, size_t shared_bytes) {
  int resident = 0, needed = ceil_div(job.n, points_a_block);
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&resident, kernel, BLOCK_SIZE, shared_bytes);
  resident *= device_attribute(cudaDevAttrMultiProcessorCount);
  int blocks = needed < resident ? needed : resident;
  if (blocks > 0)
    kernel<<<blocks, BLOCK_SIZE, shared_bytes>>>(job);
}

/** More copies make atomics meet less, but each has to be cleared and added up. */
static int copies_wanted(int n, int k) {
  int copies = COPIES;
  while (copies < MAX_COPIES && copies * k < SPREAD_ROWS && copies * BUSY_POINTS < n)
    copies *= 2;
  return copies;
}

void kmeans_step(const float *points, int n, int dims, const float *centres, int k, int *labels,
                 float *new_centres) {
  bool is_direct = dims <= FEW_DIMS || (dims < SLICE && k * dims <= FEW_TERMS);
  int stride = ceil_div(dims, SECTOR) * SECTOR;
  int wanted = is_direct ? COPIES : copies_wanted(n, k), fit = ROOM / (k * stride);
  int copies = wanted < fit ? wanted : fit;
  Job job = {points, centres, labels, n, dims, k, stride, copies, WARP_SIZE};
  void *address = nullptr;
  cudaGetSymbolAddress(&address, totals);
  cudaMemsetAsync(address, 0, sizeof totals.counts + copies * k * stride * sizeof(float));
  if (is_direct) {
    while (job.shared_copies * k * dims > SHARED_ROOM)
      job.shared_copies /= 2;
    launch(DIRECTLY[dims - 1], job, BLOCK_SIZE * PACK,
           ((1 + job.shared_copies) * k * dims + k) * sizeof(float));
  } else {
    int slices = ceil_div(dims, SLICE);
    prepare_centres<<<ceil_div(k, PREPARING_WARPS), PREPARING_WARPS * WARP_SIZE>>>(job, slices);
    launch(BY_PRODUCTS[slices - 1], job, BLOCK_SIZE, 0);
  }
  find_means<<<k, dims>>>(job, new_centres);
}
