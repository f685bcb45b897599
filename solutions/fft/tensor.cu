/** @file
 * The reference solution of fft/tensor: 256 points in a warp's registers, and roots from tables.
 *
 * Step 2 passed its points through shared memory between passes, and found a root for each
 * point. But a product can take the points as either factor, and as the second they come out
 * transposed, which is just what the next pass needs. So a warp transforms 256 points alone, and a
 * row of 4,096 is one pass and then 16 of those. A block works out each root once, and a row is
 * scaled once, with room for all its passes.
 */
#include "complex.cuh"
#include "fft.h"
#include "scaling.cuh"
#include "tile.cuh"

enum {
  WARPS = 4,
  BLOCK_SIZE = WARPS * WARP_SIZE,
  RESIDENT = 4,             // blocks of long rows on a multiprocessor
  TILES = SIDE / WARPS,     // that each warp takes of a long row
  PITCH = SIDE + 2,         // of a tile in shared memory, which spreads it over the banks
  PLANE = SIDE * PITCH + 2, // and from one such tile to the next
  PASS_GROWTH = 4,          // bits: a pass makes a point at most 16 times as large
};

const unsigned ALL_LANES = 0xffffffff;

/** A lane's share of a tile of points. */
struct Tile {
  float2 at[HELD];
};

/** A lane's share of a tile of real numbers, each the sum of two halves. */
struct Halves {
  half2 high[HELD / 2], low[HELD / 2];
};

/** A tile of points as the matrix units take it. */
struct Split {
  Halves real, imaginary;
};

__device__ void split_pair(float first, float second, half2 *high, half2 *low) {
  *high = __floats2half2_rn(first, second);
  *low = __floats2half2_rn(first - __low2float(*high), second - __high2float(*high));
}

__device__ Split split(Tile tile) {
  Split parts;
#pragma unroll // registers have no addresses, so every index must be known when compiling
  for (int p = 0; p < HELD / 2; p++) {
    float2 first = tile.at[2 * p], second = tile.at[2 * p + 1];
    split_pair(first.x, second.x, &parts.real.high[p], &parts.real.low[p]);
    split_pair(first.y, second.y, &parts.imaginary.high[p], &parts.imaginary.low[p]);
  }
  return parts;
}

__device__ Halves negated(Halves halves) {
#pragma unroll
  for (int p = 0; p < HELD / 2; p++) {
    halves.high[p] = __hneg2(halves.high[p]);
    halves.low[p] = __hneg2(halves.low[p]);
  }
  return halves;
}

/** Adds a b + c d. The matrix units cut their sums short, so the large terms go last. */
__device__ void add_products(float *sums, Halves a, Halves b, Halves c, Halves d) {
  multiply_tiles(sums, a.low, b.high);
  multiply_tiles(sums, a.high, b.low);
  multiply_tiles(sums, c.low, d.high);
  multiply_tiles(sums, c.high, d.low);
  multiply_tiles(sums, a.high, b.high);
  multiply_tiles(sums, c.high, d.high);
}

enum Factor { FIRST, SECOND };

/** Line `r`, place `c` of the result is the sum over `k` of `a[r][k] * b[c][k]`. The factor that is
 * the same for every tile takes the minus sign, so that it is negated only once. */
__device__ Tile product(const Split *a, const Split *b, Factor constant) {
  float real[HELD] = {}, imaginary[HELD] = {};
  add_products(real, a->real, b->real, constant == FIRST ? negated(a->imaginary) : a->imaginary,
               constant == SECOND ? negated(b->imaginary) : b->imaginary);
  add_products(imaginary, a->real, b->imaginary, a->imaginary, b->real);
  Tile tile;
#pragma unroll
  for (int i = 0; i < HELD; i++)
    tile.at[i] = {real[i], imaginary[i]};
  return tile;
}

/** The largest real or imaginary part that a lane holds of one of its two lines. */
__device__ float largest_held(Tile tile, int line) {
  float largest = 0;
#pragma unroll
  for (int i = 0; i < HELD; i++)
    if (own_line(i) == line)
      largest = fmaxf(largest, fmaxf(fabsf(tile.at[i].x), fabsf(tile.at[i].y)));
  return largest;
}

__device__ float largest_held(Tile tile) {
  return fmaxf(largest_held(tile, 0), largest_held(tile, 1));
}

/** The largest `value` in each group of neighbouring lanes. */
__device__ float largest_among(int lanes, float value) {
#pragma unroll
  for (int distance = 1; distance < lanes; distance *= 2)
    value = fmaxf(value, __shfl_xor_sync(ALL_LANES, value, distance));
  return value;
}

/** Multiplies each of a lane's two lines by 2 to a power. */
__device__ Tile shifted(Tile tile, int first_power, int second_power) {
#pragma unroll
  for (int i = 0; i < HELD; i++)
    tile.at[i] = scale(tile.at[i], power_of_two(own_line(i) ? second_power : first_power));
  return tile;
}

/** Transforms each line of a tile. `matrix` holds root(line * place, 16). */
__device__ Tile transform_lines(Tile tile, const Split *matrix) {
  Split points = split(tile);
  return product(&points, matrix, SECOND);
}

__device__ Tile twiddled(Tile tile, Tile twiddles) {
#pragma unroll
  for (int i = 0; i < HELD; i++)
    tile.at[i] = multiply(tile.at[i], twiddles.at[i]);
  return tile;
}

/** Transforms a tile as one row, whose point `line + 16 * place` is at that line and place. Both
 * factors hold the matrix. */
__device__ Tile transform_whole(Tile tile, const Split *first_factor, const Split *second_factor,
                                Tile twiddles) {
  Split points = split(tile);
  return transform_lines(twiddled(product(first_factor, &points, FIRST), twiddles), second_factor);
}

/** How a tile lies in memory: the distances between its lines, and between a line's places. */
struct Strides {
  int line, place;
};

__device__ int offset_of(int i, Strides strides) {
  return line_of(i) * strides.line + place_of(i) * strides.place;
}

/** Loads a tile. Points that lie `left` or more further on are taken as zeros. */
__device__ Tile load(const float2 *from, Strides strides, int left = INT_MAX) {
  Tile tile = {};
#pragma unroll
  for (int i = 0; i < HELD; i++)
    if (offset_of(i, strides) < left)
      tile.at[i] = from[offset_of(i, strides)];
  return tile;
}

/** Stores a tile, but for the points that lie `left` or more further on. */
__device__ void store(Tile tile, float2 *to, Strides strides, int left = INT_MAX) {
#pragma unroll
  for (int i = 0; i < HELD; i += 2) {
    int offset = offset_of(i, strides);
    float2 first = tile.at[i], second = tile.at[i + 1];
    if (offset < left && strides.place == 1) { // apart, each would fill half of every sector
      *(float4 *)&to[offset] = {first.x, first.y, second.x, second.y};
    } else if (offset < left) {
      to[offset] = first;
      to[offset + strides.place] = second;
    }
  }
}

/** Fills `table[line + PITCH * place]` with root(line * place, n). It needs a barrier after it. */
__device__ void tabulate(float2 *table, int n) {
  for (unsigned i = threadIdx.x; i < TILE_POINTS; i += BLOCK_SIZE)
    table[i % SIDE + i / SIDE * PITCH] = root(i % SIDE * (i / SIDE), n);
}

/** For rows of 16, which are a tile's lines, and rows of 256, which are whole tiles. */
template <int N>
__global__ void __launch_bounds__(BLOCK_SIZE)
    transform_short_rows(const float2 *in, float2 *out, int total) {
  __shared__ float2 roots_16[PLANE], roots_256[PLANE];
  Strides strides = N == SIDE ? Strides{SIDE, 1} : Strides{1, SIDE};
  int start = (blockIdx.x * WARPS + threadIdx.x / WARP_SIZE) * TILE_POINTS;
  Tile tile = load(in + start, strides, total - start); // it arrives while the tables are made
  tabulate(roots_16, SIDE);
  if (N > SIDE)
    tabulate(roots_256, TILE_POINTS);
  __syncthreads(); // a lane reads roots that other threads made

  Split matrix = split(load(roots_16, {1, PITCH}));
  int powers[2];
#pragma unroll
  for (int line = 0; line < 2; line++)
    powers[line] = power_to_fit(N == SIDE ? largest_among(SIDE / 4, largest_held(tile, line))
                                          : largest_among(WARP_SIZE, largest_held(tile)));
  tile = shifted(tile, powers[0], powers[1]);
  tile = N == SIDE ? transform_lines(tile, &matrix)
                   : transform_whole(tile, &matrix, &matrix, load(roots_256, {1, PITCH}));
  store(shifted(tile, -powers[0], -powers[1]), out + start, strides, total - start);
}

/** Loads a tile whose lines are neighbours in memory, two points at a time. That shuffles the
 * lines: a lane's `l` and `l + 8` come from `2 * l` and `2 * l + 1`. */
__device__ Tile load_pairs(const float2 *from, int place_stride) {
  Tile tile;
#pragma unroll
  for (int i = 0; i < HELD; i++)
    if (own_line(i) == 0) {
      float4 pair = *(const float4 *)&from[offset_of(i, {2, place_stride})];
      tile.at[i] = {pair.x, pair.y};
      tile.at[i + 2] = {pair.z, pair.w};
    }
  return tile;
}

/** Stores such a tile, which puts its lines back in order. */
__device__ void store_pairs(Tile tile, float2 *to, int place_stride) {
#pragma unroll
  for (int i = 0; i < HELD; i++)
    if (own_line(i) == 0) {
      float2 first = tile.at[i], second = tile.at[i + 2];
      *(float4 *)&to[offset_of(i, {2, place_stride})] = {first.x, first.y, second.x, second.y};
    }
}

/** For a row of 4,096. Point 256 a + 16 b + c goes to 256 r + 16 q + p, where a transform of 16
 * turns a into p, and one of 256 then turns 16 b + c into 16 r + q. */
__global__ void __launch_bounds__(BLOCK_SIZE, RESIDENT)
    transform_long_rows(const float2 *in, float2 *out) {
  __shared__ __align__(16) float2 roots_16[PLANE], roots_256[PLANE], roots_4096[PLANE];
  __shared__ __align__(16) float2 planes[SIDE * PLANE]; // [p][b][c], and then [p][r][q]
  __shared__ float largest_of[WARPS];
  int start = blockIdx.x * MAX_POINTS, warp = threadIdx.x / WARP_SIZE, first = warp * TILES;
  Tile tiles[TILES]; // asked for first, so that they arrive while the tables are made
#pragma unroll
  for (int t = 0; t < TILES; t++)
    tiles[t] = load_pairs(&in[start + (first + t) * SIDE], TILE_POINTS);
  tabulate(roots_16, SIDE);
  tabulate(roots_256, TILE_POINTS);
  tabulate(roots_4096, MAX_POINTS);
  float largest = 0;
#pragma unroll
  for (int t = 0; t < TILES; t++)
    largest = fmaxf(largest, largest_held(tiles[t]));
  largest = largest_among(WARP_SIZE, largest);
  if (threadIdx.x % WARP_SIZE == 0)
    largest_of[warp] = largest;
  __syncthreads(); // a lane reads roots that other threads made, and every warp's largest

  for (float other : largest_of)
    largest = fmaxf(largest, other);
  int power = power_to_fit(largest) - PASS_GROWTH; // it allows for one pass, and here there are two
  Split matrix = split(load(roots_16, {1, PITCH}));
#pragma unroll
  for (int t = 0, b = first; t < TILES; t++, b++) {
    // root((16 b + c) p, 4096), as root(b p, 256) times root(c p, 4096)
    Tile twiddles = twiddled(load(&roots_256[b], {0, PITCH}), load_pairs(roots_4096, PITCH));
    store_pairs(twiddled(transform_lines(shifted(tiles[t], power, power), &matrix), twiddles),
                &planes[b * PITCH], PLANE);
  }
  __syncthreads(); // a plane has points from every warp

  // The matrix is its own transpose. A product wants its two factors' registers in different
  // orders, and given one copy for both, the compiler reorders them for every product.
  Split copy = split(load(roots_16, {PITCH, 1}));
#pragma unroll
  for (int t = 0, p = first; t < TILES; t++, p++) {
    Tile tile = load(&planes[p * PLANE], {1, PITCH});
    store(transform_whole(tile, &copy, &matrix, load(roots_256, {1, PITCH})), &planes[p * PLANE],
          {1, PITCH});
  }
  __syncthreads(); // neighbouring results lie in different planes

#pragma unroll
  for (int t = 0, r = first; t < TILES; t++, r++)
    store(shifted(load(&planes[r * PITCH], {1, PLANE}), -power, -power),
          &out[start + r * TILE_POINTS], {SIDE, 1});
}

void fft_tensor(const float2 *in, float2 *out, int n, int batch) {
  if (batch == 0)
    return;
  int total = n * batch, blocks = ceil_div(total, WARPS * TILE_POINTS);
  if (n == SIDE)
    transform_short_rows<SIDE><<<blocks, BLOCK_SIZE>>>(in, out, total);
  else if (n == TILE_POINTS)
    transform_short_rows<TILE_POINTS><<<blocks, BLOCK_SIZE>>>(in, out, total);
  else
    transform_long_rows<<<batch, BLOCK_SIZE>>>(in, out);
}
