/** @file
 * The autograder of pebbling/number. A case's sizes are the number of vertices, `max_pebbles` and
 * `max_frontier`; the fourth chooses the smaller of two stand-ins.
 */
#include "sequential/number.h"
#include "autograder.h"

enum { NEIGHBOURS, VERTEX_COUNT, PEBBLE_LIMIT, FRONTIER_LIMIT, UNSOLVED, NUMBER, STATUS };
enum {
  BAD_SIZE = GRAPH_FAMILIES,
  LEMKE,
  HEAWOOD,
  PRISM,
  PETERSEN_8_2,
  CUBE,
  CUBE_STAND_IN,
  CYLINDER,
  CYLINDER_STAND_IN,
  PATTERN_COUNT,
};

/** In place of a limit: just what the graph needs, or one less. */
enum { ENOUGH = 0, TOO_LOW = -1 };

enum { SHRINK_BY = 128 };

static const char *const PATTERNS[] = {
    GRAPH_PATTERNS,          [BAD_SIZE] = "a size that is not allowed",
    [LEMKE] = "Lemke graph", [HEAWOOD] = "Heawood graph",
    [PRISM] = "7-prism",     [PETERSEN_8_2] = "GP(8,2)",
    [CUBE] = "4-cube",       [CUBE_STAND_IN] = "stand-in for the 4-cube",
    [CYLINDER] = "P3 x C5",  [CYLINDER_STAND_IN] = "stand-in for P3 x C5",
};

/** The named graphs. No graph is a fraction of another, so a timed one has two stand-ins for the
 * simulator. Their frontiers are about 1/128 and 1/256 of its own, and have about as many levels.
 */
static const char *const GRAPH6[PATTERN_COUNT][2] = {
    [LEMKE] = {"Gs[GNc"},
    [HEAWOOD] = {"MhEGHC@AI?_PC@_G_"},
    [PRISM] = {"MhCKK@@GG_`@@@?o_"},
    [PETERSEN_8_2] = {"OhCGKE?O@@AAAA@@?SOAa"},
    [CUBE] = {"OrG[QM?OH@ABAA@@_SOAb"},
    [CUBE_STAND_IN] = {"Iims_UPP?", "H}YZ?DY"},
    [CYLINDER] = {"NheAHCPBGG?P?P?G_BG"},
    [CYLINDER_STAND_IN] = {"IhsMCMG@W", "Hq_jWWo"},
};

static const Case CASES[] = {
    {SMALL, {1, 1, 1}, GRAPH_PATH},
    {SMALL, {0, 4, 100}, BAD_SIZE},
    {SMALL, {MAX_VERTICES + 1, 4, 100}, BAD_SIZE},
    {SMALL, {1000, 4, 100}, BAD_SIZE}, // enough to crash a host that copies it before it looks
    {SMALL, {2, 4, 100}, GRAPH_DISCONNECTED},
    {SMALL, {2, MAX_PEBBLES, 100}, GRAPH_PATH},
    {SMALL | CORNER, {3, 5, 100}, GRAPH_PATH},
    {SMALL, {4, ENOUGH, ENOUGH}, GRAPH_PATH},
    {SMALL, {5, TOO_LOW, ENOUGH}, GRAPH_CYCLE},
    {SMALL, {6, ENOUGH, TOO_LOW}, GRAPH_MEDIUM},
    {SMALL, {6, 40, 1000}, GRAPH_SPARSE},
    {SMALL, {7, 12, ENOUGH}, GRAPH_CYCLE},
    {SMALL, {8, 12, 1000}, LEMKE},
    {SMALL, {9, 20, 150}, GRAPH_CYCLE},
    {SMALL, {11, 16, ENOUGH}, GRAPH_DENSE},
    {SMALL, {16, 20, 1000}, GRAPH_DISCONNECTED},
    {SMALL, {16, 5, ENOUGH}, GRAPH_SPARSE},
    {SMALL | CORNER, {7, 70, ENOUGH}, GRAPH_PATH},
    {SMALL, {16, 4, 1 << 25}, GRAPH_SPARSE}, // more memory than a submission is given
    {LARGE, {5, 8, ASSURED_FRONTIER}, GRAPH_CYCLE},
    {LARGE, {8, MAX_PEBBLES, 1 << 16}, GRAPH_PATH},
    {LARGE, {16, MAX_PEBBLES, 1 << 16}, GRAPH_PATH},
    {LARGE, {13, 24, 1 << 18}, GRAPH_MEDIUM},
    {BENCHMARKED, {8, 12, 1000}, LEMKE},
    {BENCHMARKED, {14, 15, 300001}, HEAWOOD},
    {BENCHMARKED, {14, 25, 1000003}, PRISM},
    {TIMED | BENCHMARKED, {16, 32, 1 << 21}, CUBE},
    {TIMED, {15, 32, 1 << 21}, CYLINDER},
    {BENCHMARKED, {16, 32, 1 << 22}, PETERSEN_8_2},
    {CORNER, {16, 32, 15000017}, CUBE}, // nearly all the memory that a submission is given
    {0},
};

/** Sets the graph, and returns how many vertices it has. */
static int draw(const Case *recipe, Random *random, Argument *argument) {
  int vertices = recipe->size[0], pattern = recipe->pattern;
  bool is_stand_in = GRAPH6[pattern][1];
  const char *graph6 = GRAPH6[pattern][recipe->size[3]];
  Graph graph = {vertices};
  if (graph6)
    graph6_read(graph6, &graph);
  uint16_t *neighbours = argument_array(argument, graph.vertices);
  Random fixed = {0}; // the labels would move a stand-in's time more than a small mistake does
  if (graph6)
    pebbling_relabel(graph6, is_stand_in ? &fixed : random, neighbours);
  else if (pattern != BAD_SIZE)
    pebbling_draw(pattern, vertices, random, neighbours);
  return graph.vertices;
}

static void generate(const Case *recipe, Random *random, Argument *arguments) {
  int vertices = arguments[VERTEX_COUNT].integer = draw(recipe, random, &arguments[NEIGHBOURS]);
  int64_t pebbles = recipe->size[1], frontier = recipe->size[2];
  if (pebbles <= ENOUGH || frontier <= ENOUGH) {
    uint32_t unsolved[MAX_PEBBLES * MAX_VERTICES];
    int number, status;
    uint32_t peak =
        sequential_number(arguments[NEIGHBOURS].data, vertices, pebbles > 0 ? pebbles : MAX_PEBBLES,
                          ASSURED_FRONTIER, unsolved, &number, &status);
    pebbles += pebbles <= ENOUGH ? number : 0;
    frontier += frontier <= ENOUGH ? peak : 0;
  }
  arguments[PEBBLE_LIMIT].integer = pebbles;
  arguments[FRONTIER_LIMIT].integer = frontier;
  argument_array(&arguments[UNSOLVED], pebbles * vertices);
  argument_array(&arguments[NUMBER], 1);
  argument_array(&arguments[STATUS], 1);
}

static void shrink(Case *recipe, int divisor) {
  recipe->size[2] /= divisor;
  recipe->size[3] = divisor > SHRINK_BY;
  recipe->pattern++;
}

static void reference(Argument *arguments) {
  sequential_number(
      arguments[NEIGHBOURS].data, arguments[VERTEX_COUNT].integer, arguments[PEBBLE_LIMIT].integer,
      arguments[FRONTIER_LIMIT].integer,
      argument_expect(&arguments[UNSOLVED], arguments[UNSOLVED].count * sizeof(uint32_t)),
      argument_expect(&arguments[NUMBER], sizeof(int)),
      argument_expect(&arguments[STATUS], sizeof(int)));
}

static bool is_excused(const Argument *arguments) {
  return arguments[FRONTIER_LIMIT].integer > ASSURED_FRONTIER &&
         *(const int *)arguments[STATUS].data == PEBBLING_OUT_OF_MEMORY;
}

static bool has_counts(const Argument *arguments) {
  int status = *(const int *)arguments[STATUS].expected;
  return !is_excused(arguments) &&
         (status == PEBBLING_SOLVED || status == PEBBLING_TOO_MANY_PEBBLES);
}

static void compare(const Argument *arguments, Comparison *comparison) {
  if (is_excused(arguments)) {
    int number = *(const int *)arguments[NUMBER].data;
    compare_that(comparison, number == 0, "number[0] is %d after a refusal, and should be 0",
                 number);
    return;
  }
  compare_exactly(comparison, &arguments[STATUS]);
  compare_exactly(comparison, &arguments[NUMBER]);
  if (has_counts(arguments))
    compare_exactly(comparison, &arguments[UNSOLVED]);
}

/** The first few placings may be done on the host. The rest take an instruction each at least. */
static const char *inspect(const Argument *arguments, const Work *work) {
  enum { FEW = 100 };
  const uint32_t *unsolved = arguments[UNSOLVED].expected;
  double counted = 0;
  for (size_t i = 0; has_counts(arguments) && i < arguments[UNSOLVED].count; i++)
    counted += unsolved[i];
  return pebbling_require_kernels(work, counted - FEW);
}

static const Part NUMBER_PART = {
    .lab = &PEBBLING_LAB,
    .name = "number",
    .order = 2,
    .function = "pebbling_number",
    .points = 5,
    .is_extra_credit = true,
    .parameters = {{"neighbours", INPUT, U16},
                   {"vertices", SCALAR, I32},
                   {"max_pebbles", SCALAR, I32},
                   {"max_frontier", SCALAR, I32},
                   {"unsolved", OUTPUT, U32},
                   {"number", OUTPUT, I32},
                   {"status", OUTPUT, I32}},
    .patterns = PATTERNS,
    .cases = CASES,
    .generate = generate,
    .shrink = shrink,
    .shrink_by = SHRINK_BY,
    .reference = reference,
    .compare = compare,
    .inspect = inspect,
};

REGISTER_PART(NUMBER_PART)
