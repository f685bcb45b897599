/** @file
 * The reference solution of warmup/transpose: tall tiles, taken in the order of the output.
 *
 * Step 3 wrote `out` in pieces of 128 bytes. Unless `rows` is a multiple of 8, a piece shares the
 * sector at each end with another block's. Here the pieces are four times as long, so fewer sectors
 * are shared, and the blocks that share one are neighbours in the grid, so they run together.
 */
#include "gpulab.cuh"
#include "warmup.h"

enum {
  TILE_ROWS = 128,
  TILE_COLS = 64,
  BLOCK_SIZE = 1024,
  THIN_BLOCK_SIZE = 256,
  THIN = 16, // with fewer rows or columns, a tile would be nearly empty
  THREAD_ELEMENTS = TILE_ROWS * TILE_COLS / BLOCK_SIZE,
};

/** Padded, so that each row starts one bank further on. */
typedef float Tile[TILE_ROWS][TILE_COLS + 1];

/** Neighbouring threads take neighbouring columns, which lie side by side in `in`. */
__device__ void load_tile(Tile tile, const float *in, int rows, int cols, int first_row,
                          int first_col) {
  const int row_step = BLOCK_SIZE / TILE_COLS;
  int col = threadIdx.x % TILE_COLS, top = threadIdx.x / TILE_COLS;
  float loaded[THREAD_ELEMENTS]; // every load starts before the thread waits for the first
  for (int k = 0; k < THREAD_ELEMENTS; k++) {
    int row = top + k * row_step;
    bool is_inside = first_row + row < rows && first_col + col < cols;
    loaded[k] = is_inside ? in[(first_row + row) * cols + first_col + col] : 0;
  }
  for (int k = 0; k < THREAD_ELEMENTS; k++)
    tile[top + k * row_step][col] = loaded[k];
}

/** Neighbouring threads take neighbouring rows, which lie side by side in `out`. */
__device__ void store_tile(const Tile tile, float *out, int rows, int cols, int first_row,
                           int first_col) {
  const int col_step = BLOCK_SIZE / TILE_ROWS;
  int row = threadIdx.x % TILE_ROWS, left = threadIdx.x / TILE_ROWS;
  for (int k = 0; k < THREAD_ELEMENTS; k++) {
    int col = left + k * col_step;
    if (first_row + row < rows && first_col + col < cols)
      out[(first_col + col) * rows + first_row + row] = tile[row][col];
  }
}

__global__ void __launch_bounds__(BLOCK_SIZE)
    transpose_tiles(const float *__restrict__ in, float *__restrict__ out, int rows, int cols) {
  __shared__ Tile tile;
  int first_row = blockIdx.x * TILE_ROWS, first_col = blockIdx.y * TILE_COLS;
  load_tile(tile, in, rows, cols, first_row, first_col);
  __syncthreads(); // each thread stores elements that others have loaded
  store_tile(tile, out, rows, cols, first_row, first_col);
}

/** A thread for each element. The few runs that a warp reads at once all stay in the cache. */
__global__ void transpose_thin(const float *in, float *out, int rows, int cols) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < rows * cols)
    out[i] = in[i % rows * cols + i / rows];
}

void transpose(const float *in, float *out, int rows, int cols) {
  if (rows == 0 || cols == 0)
    return;
  dim3 grid(ceil_div(rows, TILE_ROWS), ceil_div(cols, TILE_COLS));
  if (rows < THIN || cols < THIN)
    transpose_thin<<<ceil_div(rows * cols, THIN_BLOCK_SIZE), THIN_BLOCK_SIZE>>>(in, out, rows,
                                                                                cols);
  else
    transpose_tiles<<<grid, BLOCK_SIZE>>>(in, out, rows, cols);
}
