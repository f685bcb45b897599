/** @file
 * pebbling/number: the frontier as a list and a hash table, with a thread for each child.
 *
 * A level takes two kernels. One puts its list in the table. The other tries each parent's
 * children, by the moves of one pile. Parents have from 1 to 16 children, and many of those plainly
 * reach every root, so a block first queues the rest in shared memory and then shares them out
 * evenly.
 *
 * A small level takes less time than a launch and a wait for the host. So one block grows the first
 * levels alone, with barriers in place of launches, and that is all that a small graph needs.
 */
#include "gpulab.cuh"
#include "placing.h"

enum {
  BLOCK_SIZE = 128,
  SMALL_LEVEL = 512, // one block has a thread for each parent
  SLOTS_AN_ENTRY = 2,
};

typedef unsigned long long Counter; // the 64-bit type that atomics take

/** A level of the frontier, and the room for the next. */
struct Level {
  int pebbles;
  Counter size;
  Entry *parents, *children, *table;
};

/** The arguments of a call. */
struct Job {
  const uint16_t *neighbours;
  int vertices, max_pebbles, max_frontier;
  uint32_t *unsolved;
  int *number, *status;
};

/** Puts an entry in a table. No other thread has the same placing, so any empty slot will do. */
__device__ void insert(Entry *table, uint32_t slots, Entry entry) {
  // The upper half holds the roots, so it is not 0. Whoever sets it owns the slot.
  uint32_t slot = home_slot(placing_of(entry), slots);
  while (atomicCAS((Counter *)&table[slot] + 1, 0, (Counter)(entry >> 64)) != 0)
    slot = next_slot(slot, slots);
  *(Counter *)&table[slot] = (Counter)entry;
}

/** Puts the block's run of parents in an empty table, and counts those that miss each root. */
__device__ void index_run(Job job, Level level) {
  __shared__ uint32_t counts[MAX_VERTICES];
  if (threadIdx.x < MAX_VERTICES)
    counts[threadIdx.x] = 0;
  __syncthreads(); // the counts are clear before anyone adds to them

  uint32_t i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < level.size) {
    insert(level.table, level.size * SLOTS_AN_ENTRY, level.parents[i]);
    for (unsigned roots = missed_by(level.parents[i]); roots; roots &= roots - 1)
      atomicAdd(&counts[lowest(roots)], 1);
  }
  __syncthreads(); // everyone has added before they are read
  if (threadIdx.x < MAX_VERTICES && counts[threadIdx.x] > 0)
    atomicAdd(&job.unsolved[level.pebbles * job.vertices + threadIdx.x], counts[threadIdx.x]);
}

/** The roots that a parent may still miss with one more pebble, before anything is looked up. */
__device__ unsigned open_roots(Entry entry, int added, const uint16_t *neighbours) {
  bool makes_pile = count_on(placing_of(entry), added) > 0;
  return missed_by(entry) & ~(1u << added | (makes_pile ? neighbours[added] : 0));
}

/** The roots that a parent still misses with one more pebble. */
__device__ unsigned missed_by_child(Entry entry, int added, const uint16_t *neighbours,
                                    const Entry *table, uint32_t slots) {
  Placing parent = placing_of(entry);
  unsigned missed = open_roots(entry, added, neighbours);
  int pile = some_pile(parent, added);
  if (pile < 0)
    return missed;
  Placing lifted = parent + one_on(added) - 2 * one_on(pile);
  for (unsigned targets = neighbours[pile]; targets && missed; targets &= targets - 1)
    missed &= look_up(table, slots, lifted + one_on(lowest(targets)));
  return missed;
}

/** Lists the children that miss a root, of the block's run of parents. */
template <int THREADS> __device__ void list_children(Job job, Level level, Counter *found) {
  __shared__ uint16_t queue[THREADS * MAX_VERTICES]; // a parent's thread, and the vertex added
  __shared__ int queued;
  if (threadIdx.x == 0)
    queued = 0;
  __syncthreads(); // the queue is empty before anyone adds to it

  uint32_t first = blockIdx.x * THREADS;
  if (first + threadIdx.x < level.size) {
    Entry entry = level.parents[first + threadIdx.x];
    for (int added = last_occupied(placing_of(entry)); added < job.vertices; added++)
      if (open_roots(entry, added, job.neighbours))
        queue[atomicAdd(&queued, 1)] = threadIdx.x * MAX_VERTICES + added;
  }
  __syncthreads(); // the queue is complete before it is shared out

  for (int i = threadIdx.x; i < queued; i += THREADS) {
    Entry entry = level.parents[first + queue[i] / MAX_VERTICES];
    int added = queue[i] % MAX_VERTICES;
    unsigned missed =
        missed_by_child(entry, added, job.neighbours, level.table, level.size * SLOTS_AN_ENTRY);
    if (!missed)
      continue;
    Counter place = atomicAdd(found, 1); // the compiler makes a warp's additions into one
    if (place < job.max_frontier)
      level.children[place] = make_entry(placing_of(entry) + one_on(added), missed);
  }
}

__host__ __device__ Level next_level(Level level, Counter found) {
  return {level.pebbles + 1, found, level.children, level.parents, level.table};
}

enum { GROWING = -1 };

/** The PebblingStatus with which the search ends at a level, or else GROWING. */
__host__ __device__ int outcome_at(Job job, Level level) {
  if (level.size == 0)
    return PEBBLING_SOLVED;
  if (level.pebbles == job.max_pebbles)
    return PEBBLING_TOO_MANY_PEBBLES;
  if (level.size > (Counter)job.max_frontier)
    return PEBBLING_FRONTIER_FULL;
  return GROWING;
}

__device__ void answer(Job job, int outcome, int pebbles) {
  *job.number = outcome == PEBBLING_SOLVED ? pebbles : 0;
  *job.status = outcome;
}

__device__ Entry small_lists[2][SMALL_LEVEL * MAX_VERTICES]; // with room for every child
__device__ Entry small_table[SMALL_LEVEL * SLOTS_AN_ENTRY];
__device__ Counter sizes[MAX_PEBBLES]; // of the levels from 1 up
__device__ Level handed_over;          // the first large level, or an empty one if none is needed

__global__ void __launch_bounds__(SMALL_LEVEL) grow_small_levels(Job job) {
  Level level = {0, 1, small_lists[0], small_lists[1], small_table};
  int outcome = check_graph(job.neighbours, job.vertices, MAX_VERTICES);
  for (int i = threadIdx.x; i < job.max_pebbles * job.vertices; i += SMALL_LEVEL)
    job.unsolved[i] = 0;
  if (threadIdx.x < MAX_PEBBLES)
    sizes[threadIdx.x] = 0;
  if (outcome == PEBBLING_SOLVED) {
    if (threadIdx.x == 0)
      level.parents[0] = make_entry(0, first_vertices(job.vertices));
    outcome = GROWING;
  }
  while (outcome == GROWING && level.size <= SMALL_LEVEL) {
    for (int i = threadIdx.x; i < level.size * SLOTS_AN_ENTRY; i += SMALL_LEVEL)
      level.table[i] = 0;
    index_run(job, level); // its barriers come after the clearing, and after the last insertion
    list_children<SMALL_LEVEL>(job, level, &sizes[level.pebbles]);
    __syncthreads(); // every child is listed before they are counted
    level = next_level(level, sizes[level.pebbles]);
    outcome = outcome_at(job, level);
  }
  if (threadIdx.x == 0) {
    handed_over = outcome == GROWING ? level : Level{};
    answer(job, outcome, level.pebbles);
  }
}

__global__ void index_parents(Job job, Level level) { index_run(job, level); }

__global__ void find_children(Job job, Level level) {
  list_children<BLOCK_SIZE>(job, level, &sizes[level.pebbles]);
}

__global__ void conclude(Job job, int outcome, int pebbles) { answer(job, outcome, pebbles); }

/** `entries` has room for two lists and a table. */
static void grow_large_levels(Job job, Level level, Entry *entries) {
  level.table = entries + 2 * (size_t)job.max_frontier;
  while (outcome_at(job, level) == GROWING) {
    level.children = entries + level.pebbles % 2 * job.max_frontier;
    int blocks = ceil_div(level.size, BLOCK_SIZE);
    cudaMemsetAsync(level.table, 0, level.size * SLOTS_AN_ENTRY * sizeof(Entry));
    index_parents<<<blocks, BLOCK_SIZE>>>(job, level);
    find_children<<<blocks, BLOCK_SIZE>>>(job, level);
    Counter found = 0;
    cudaMemcpyFromSymbol(&found, sizes, sizeof found, level.pebbles * sizeof found);
    level = next_level(level, found);
  }
  conclude<<<1, 1>>>(job, outcome_at(job, level), level.pebbles);
}

void pebbling_number(const uint16_t *neighbours, int vertices, int max_pebbles, int max_frontier,
                     uint32_t *unsolved, int *number, int *status) {
  Job job = {neighbours, vertices, max_pebbles, max_frontier, unsolved, number, status};
  grow_small_levels<<<1, SMALL_LEVEL>>>(job);
  Level level = {};
  cudaMemcpyFromSymbol(&level, handed_over, sizeof level);
  if (level.size == 0)
    return;

  Entry *entries = nullptr;
  if (cudaMalloc(&entries, (size_t)max_frontier * (2 + SLOTS_AN_ENTRY) * sizeof(Entry))) {
    cudaGetLastError(); // the status reports it
    conclude<<<1, 1>>>(job, PEBBLING_OUT_OF_MEMORY, 0);
    return;
  }
  grow_large_levels(job, level, entries);
  cudaFree(entries);
}
