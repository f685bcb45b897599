#import "theme.typ": *
#import "figures/divergence.typ": *

#show: deck.with(5, [Divergence], subtitle: [When the lanes of a warp disagree], notes: [
  This lecture goes with the divergence lab. It assumes warps and grid-stride loops. So far our
  kernels have been limited by memory. Today's hardly touch it, and are slow because most of their
  lanes are switched off. We see three ways in which that happens, a cure for each, and when each
  cure does harm. None of them changes what is computed. They change only which lane does what, and
  when.
])

#let measured = [Measured on an H100]
#let guide = [NVIDIA, CUDA Programming Guide]
#let best-practices = [NVIDIA, CUDA C++ Best Practices Guide]
#let active(part, step) = result("divergence", part, step, "Active lanes")
#let gain(part, step) = result("divergence", part, step, "Measured")
#let centred(..parts) = align(center, block(align(left, stack(spacing: 18pt, ..parts))))

#slide([A warp has one instruction at a time], source: [#guide, on the SIMT architecture], notes: [
  We write a kernel as if each thread ran by itself. In fact the multiprocessor issues one
  instruction for a whole warp, and the 32 lanes each apply it to their own registers. Sharing the
  work of fetching and scheduling is part of why a GPU has room for so much arithmetic.

  Most of today's pictures are like this one. A row is a lane, a column is an instruction that the
  warp issues, and time runs to the right. They have eight lanes or fewer, to stay readable. The
  time is the number of columns, however full they are.
])[
  #centred(lanes(("a" * 16,) * 8, title: [Eight lanes, one to a row], step: 36, height: 26))
  #takeaway[The warp pays for a column, however many lanes use it.]
]

#let arms = (b: "bbbbbb", c: "cccccc")
#slide([At a branch, the warp takes both arms], source: [#guide, on the SIMT architecture], notes: [
  Suppose that the lanes disagree about an `if`. The warp runs one arm with the other lanes switched
  off, and then the other arm. Each thread gets the right answer, but the time is the sum of both
  arms. This is _divergence_.

  It does not matter how the lanes are divided. One lane against 31 costs as much as 16 against 16.
  And it compounds: a branch inside each arm makes four paths, and a `switch` can make 32.
])[
  #centred(
    lanes(then(("aa",) * 8, branch("bcbbccbc", arms), ("aa",) * 8), title: [if … else], step: 36, height: 26),
    key(a: [common], b: [one arm], c: [the other]),
  )
]

#slide([Only lanes of the same warp matter], source: [#guide, on the SIMT architecture], notes: [
  Different warps are scheduled separately, so they may take different arms for nothing. If all the
  lanes of a warp agree, it skips the other arm.

  Both sides of this picture do the same work: half of the threads take each arm. On the right the
  threads that agree sit together, and each warp takes half as long. So a branch is not slow in
  itself. The question is always whether _neighbouring_ threads agree. Where they do not, sorting
  the data is one cure, if you can afford to move it.
])[
  #let two(title, first, second) = centred(
    strong(title),
    lanes(branch(first, arms), title: [warp 0], step: 26, height: 24),
    lanes(branch(second, arms), title: [warp 1], step: 26, height: 24),
  )
  #beside(two([Mixed], "bcbc", "cbbc"), two([Sorted], "bbbb", "cccc"))
]

#question([which of these diverge?], answer: [
  The first splits every warp, since odd and even lanes alternate. The second splits none: all 32
  lanes of a warp have the same quotient. The third splits at most one warp of the whole grid, the
  one that holds the end of the data. That is why a guard costs next to nothing.

  The fourth depends on the data. With random signs nearly every warp splits, for 32 tosses of a
  coin hardly ever agree. With a smooth signal, only the warps at a zero crossing do. To know, you
  must run it on real input.
])[
  Thread `i` takes element `i`, in blocks of 256.

  How many warps does each test split?

  + `i % 2 == 0`
  + `i / 32 % 2 == 0`
  + `i < n`
  + `x[i] > 0`
]

#slide([A loop lasts as long as its longest lane], notes: [
  A loop is a branch too: go round again, or leave. A lane that has left waits for the others at the
  end of the loop. So the warp pays for the greatest number of turns among its lanes, and not for
  the mean.

  If the lengths are much alike, little is lost. If most are short and a few are very long, then
  most warps have one of the long ones. Searches, iterations that run until they converge, and
  simulations of particles are all like that.
])[
  #centred(lanes((3, 5, 2, 18, 4, 1, 7, 3).map(turns => "a" * turns), title: [while …], step: 36, height: 26))
  #takeaway[You pay for the longest, and get the mean.]
]

#slide([Short branches take care of themselves], source: [#best-practices, on branch predication], notes: [
  For a short arm the compiler may not branch at all. It attaches a condition, called a _predicate_,
  to each instruction. All lanes go through them, and those whose predicate is false write nothing.
  The cost is those few instructions.

  So do not turn every `if` into clever arithmetic. What matters is the length of the code that runs
  with few lanes. Also, since the Volta generation a warp may stay apart even after a branch has
  ended. Where the lanes must be together, `__syncwarp()` makes them meet.
])[
  #centred(
    lanes(then(("a" * 8,) * 4, branch("bcbb", (b: "b", c: "c")), ("a" * 8,) * 4), title: [Short arms: leave them], step: 36),
    lanes(then(("a",) * 4, branch("bcbb", (b: "b" * 8, c: "c" * 8)), ("a",) * 4), title: [Long arms: look closer], step: 36),
  )
]

#slide([First count the active lanes], source: [Counted by the simulator, on the lab’s three baselines], notes: [
  Run `gpulab check` or `gpulab run` with `--profile`. The column called `lanes` gives, for each
  line, the mean number of lanes that were active. Look for a line that has both a large share of
  the time and few lanes.

  The count also tells you roughly what there is to win. If a kernel is limited by issuing
  instructions and has 8 lanes active, the same work in full warps would be four times as fast. If
  it is waiting for memory, waking its lanes may gain nothing. The lab's three baselines each show a
  different kind of divergence.
])[
  #bars(
    ([a full warp], 32, grey),
    ([two arms with a common middle], active("distribute", "baseline"), green),
    ([a rare, costly arm in a loop], active("delay", "baseline"), orange),
    ([loops of unequal length], active("photons", "baseline")),
  )
  #takeaway[Waking the lanes can gain about 32 / active lanes, at most.]
]

#slide([Case 1: both arms do the same costly thing], source: [slides/code/arctangent.cu], notes: [
  Suppose that we have a costly routine for the arctangent of a slope from 0 to 1. For a steeper
  slope, we take the arctangent of its reciprocal from a right angle. Numerical code is full of such
  cases, and on a CPU this is just how to write it.

  Every lane calls the same function, so it may seem that they could run it together. But the
  compiler copies a function into each place that calls it. Lanes in different copies are at
  different instructions, and the warp runs both.
])[
  #code("arctangent", "branch", mark: "costly_angle")
  #centred(
    lanes(branch("bcbc", (b: "bccccccccb", c: "cccccccc")), step: 36),
    key(b: [only for steep slopes], c: [`costly_angle`]),
  )
]

#slide([Branch distribution: take the middle out], notes: [
  Cut each arm into three: what comes before the common part, the common part, and what comes after.
  Then make two small branches, with the common part between them. The first chooses the arguments,
  and the second decides what to do with the result.

  There are now more branches than before, and they diverge just as often. But they are short, and
  the long part runs once, with every lane. This is _branch distribution_. The middles need only be
  the same instructions; their data may differ.
])[
  #beside(flow(false), flow(true))
  #takeaway[Branch on the arguments and on the result, and not round the work.]
]

#slide([One call, with every lane], source: [slides/code/arctangent.cu], notes: [
  The condition goes into a variable, and is used on both sides of the call. Each lane does exactly
  the arithmetic that it did before. The conditional operator is no faster than an `if`; what counts
  is that the call is written once.

  Run this program with `--profile`. It has both kernels, and the estimate for this one is little
  more than half of the other's. The compiler did not find the change by itself.
])[
  #code("arctangent", "distributed", mark: "costly_angle")
  #centred(
    lanes(branch("bcbc", (b: "bccccccccb", c: "cccccccc")), title: [Before], step: 36, height: 18),
    lanes(("bccccccccb", ".cccccccc.") * 2, title: [After], step: 36, height: 18),
  )
]

#slide([What distribution bought], source: [#measured: divergence/distribute. Lanes counted by the simulator], notes: [
  The lab's first part finds tails of the binomial distribution. It has two such branches, one
  inside the other, and so four copies of the costly part. Each branch that you distribute doubles
  the active lanes, and nearly doubles the speed.

  It can lose. If the lanes agreed anyway, you have added instructions and saved none. Values that
  the second branch needs must also stay in registers across the middle. And if the arms have
  nothing in common, there is nothing to take out.
])[
  #let label(name, step) = [#name (#active("distribute", step) lanes)]
  #bars(
    (label([baseline], "baseline"), 1, grey),
    (label([one branch], "one call"), gain("distribute", "one call")),
    (label([both], "solution"), gain("distribute", "solution")),
    unit: "×",
  )
  #takeaway[It gains nothing where neighbouring lanes already agree.]
]

#let draws = ("x.......x...", "..x......x..", "....x.x.....", ".x.........x", ".....x....x.", "...x...x....")
#slide([Case 2: a rare, costly arm in a loop], source: [slides/code/primes.cu], notes: [
  Each thread searches its own range of numbers for primes. A cheap test rules out most of them, and
  the rest need a costly one. On a CPU the cheap test is a great saving.

  In a warp, whenever one lane has a candidate, all the others wait while it is tested. In the
  picture each lane has only two candidates in twelve turns. But they fall in different turns, so
  the warp runs the costly test twelve times, and the cheap test has saved nothing.
])[
  #code("primes", "plain", mark: "costly")
  #centred(lanes(delaying(draws, 3, 0), step: 15, height: 20), key(a: [cheap test], b: [costly test]))
]

#question([how rare is rare?], answer: [
  The warp skips the arm only if all 32 lanes do, which has probability 0.99#super[32], or 72%. So
  it runs the arm in 28% of the turns.

  On a CPU a turn costs 1 + 0.01 × 100 = 2 on average. For the warp it costs 1 + 0.28 × 100, which
  is about 29. Nearly all of that is spent with a single active lane. In general, an event that is
  rare for a lane is almost 32 times as common for its warp.
])[
  In each turn, a lane needs the costly arm with probability 1%.

  A turn costs 1, and the arm costs 100 more.

  + In what share of the turns does the _warp_ run that arm?
  + What does a turn cost one CPU thread, and what does it cost the warp?
]

#slide([Iteration delaying: wait for company], notes: [
  A lane must take its own turns in order. But nothing says that all lanes must be in the _same_
  turn. So let a lane that has found a candidate wait, while the others run on until they have one
  too. Then all take the costly test together. This is _iteration delaying_.

  Both pictures have the same coloured cells in each row, in the same order. Only the gaps have
  moved. Note the price: the cheap arm, which had every lane, now has idle ones.
])[
  #centred(
    lanes(delaying(draws, 3, 0), title: [At once], step: 15, height: 18),
    lanes(delaying(draws, 3, 1), title: [Delayed], step: 15, height: 18),
    key(a: [cheap test], b: [costly test]),
  )
]

#slide([Lanes decide together by a vote], source: [#guide, on warp vote functions], notes: [
  To act together, lanes must know about each other. A _vote_ takes a condition from each lane, and
  gives every lane the same result. So a branch on that result never diverges. `__any_sync` says
  whether anyone voted yes. `__ballot_sync` gives a bit for each lane, with lane 0's as the lowest,
  and `__popc` counts the bits.

  The first argument is a mask of the lanes that take part, as for a shuffle. The vote waits for
  them, so do not put it in an arm that only some take. Let a lane with no work stay in the loop,
  and vote no.
])[
  #let ayes = (0, 1, 1, 0, 0, 1, 0, 0)
  #lane-table(lane => ayes.at(lane) == 1, ([lane], range(8)), ([`waits`], ayes.map(aye => ([no], [yes]).at(aye))))
  #table(
    columns: (auto, 1fr),
    [Call], [Every lane gets],
    [`__any_sync(ALL_LANES, waits)`], [true],
    [`__ballot_sync(ALL_LANES, waits)`], [00100110 in binary],
    [`__popc(ballot)`], [3],
  )
]

#slide([The search for primes, delayed], source: [slides/code/primes.cu], notes: [
  Each lane has its own `x`. The inner loop moves it on to the lane's next candidate, and diverges,
  but only over cheap instructions. `__syncwarp()` then makes the lanes meet, so that none goes into
  the costly test alone.

  The outer loop runs while _any_ lane has numbers left. A lane that has finished goes round with
  the rest and does nothing, so every lane reaches every vote and every `__syncwarp()`. Run the
  program with `--profile` to compare the two kernels.
])[
  #code("primes", "delayed", mark: ("__any_sync", "__syncwarp"), size: 20pt)
  #takeaway[Each lane keeps its own place. Finished lanes stay for the vote.]
]

#let uneven = ("xx...........x..", ".........xx...x.", "x.x.........x...", "..........x.xx..", ".xx........x....", "........x..x...x")
#slide([Do not wait for everyone], notes: [
  If candidates come at random, the unluckiest of 32 lanes searches about four times as long as the
  average one, and all the others wait for it. It is the loop of unequal lengths again.

  A ballot lets the warp go ahead when enough lanes are waiting, say half. The costly arm then runs
  more often and less full, but far less time goes on waiting. The best share depends on the two
  costs: the dearer the arm, the longer you should wait. Count it among the lanes that are
  _unfinished_, or the last few will wait for ever.
])[
  #centred(
    lanes(delaying(uneven, 2, 1), title: [Wait for all], step: 18, height: 18),
    lanes(delaying(uneven, 2, 0.5), title: [Wait for half], step: 18, height: 18),
    key(a: [cheap test], b: [costly test]),
  )
]

#slide([What delaying bought], source: [#measured: divergence/delay, speedup over the baseline], notes: [
  In the lab's second part, radar codes evolve. A generation is cheap, and one in 64 has a mutant
  that costs some forty times as much to try. Waiting for all lanes helps, going ahead on a vote
  helps more, and the reference solution also votes less often.

  That workload was chosen to suit delaying. The votes and the waiting make the cheap arm dearer.
  With two arms of like cost there is little to win, and if the costly arm is so rare that even the
  warp seldom takes it, waiting for all is slower than doing nothing.
])[
  #steps("divergence", "delay", names: (wait: [wait for all], vote: [wait for half], solution: [and vote less often]))
  #takeaway[It pays if the arm is costly, rare for a lane, and common for a warp.]
]

#slide([Case 3: items of unequal length], notes: [
  The lab's third part follows photons through a cloudy slab, such as paint or skin. A photon flies
  a random distance and is then scattered or absorbed, until it is absorbed or leaves. Averaging
  many random trials like this is called a _Monte Carlo_ method.

  Photons do not affect each other, so it looks perfect for a GPU. But one bounces straight out, and
  the next wanders for a hundred flights. With a thread for each photon, every warp waits for its
  longest. We cannot sort them by length, because finding the length is the whole job.
])[
  #slab
  #takeaway[With a thread a photon, #active("photons", "baseline") lanes of 32 are active.]
]

#let lengths = (2, 9, 3, 1, 8, 2, 1, 3, 1, 7, 2, 4, 3, 2, 8, 1, 2, 6, 1, 2)
#question([does a longer list help?], source: [slides/code/collatz.cu], answer: [
  No. The lanes meet again where the inner loop ends, so none starts its second item until all have
  finished their first. The warp pays for the longest item of every round, just as separate warps
  would have. In the program's profile, about half of the lanes are active in the inner loop.

  The hope was that long and short items would even out within a lane. For that, a lane must start
  its next item while its neighbours are still in the middle of theirs. They must then all be at the
  same instruction, which nested loops do not allow.
])[
  The Collatz rule halves an even number, and takes an odd $x$ to $3x + 1$. \ How many steps until it is 1? Let each thread take many numbers:

  #code("collatz", "nested")

  Do a lane’s long and short items now even out?
]

#slide([Regeneration: start the next item at once], notes: [
  The colours alternate to show where one of a lane's items ends and its next begins. With nested
  loops, each round lasts as long as its longest item. In _regeneration_ a lane starts its next item
  as soon as it has finished the last.

  Lanes are then on different items, and at different stages of them. That does not matter, because
  a step is the same instructions for any item at any stage. The warp now lasts as long as the
  greatest _total_, and totals are more alike than single items. The picture leaves out the cost of
  starting an item.
])[
  #centred(
    lanes(items(lengths, 4, "nested"), title: [Nested loops], step: 19, height: 26),
    lanes(items(lengths, 4, "dealt"), title: [Regeneration], step: 19, height: 26),
  )
]

#slide([One loop, and one step a turn], source: [slides/code/collatz.cu], notes: [
  The two loops have become one. Each turn takes one step of whatever item the lane has. If that
  ends the item, the lane stores the result and sets up the next. What was implied by the place in
  the code is now held in variables.

  The marked branch diverges, so it must be short beside a step. Here it is not: a Collatz step is
  only a few instructions, and the simulator estimates a small gain. A photon's flight has a
  logarithm and several random numbers, and so gains far more.
])[
  #code("collatz", "flat", mark: "x == 1")
]

#slide([Better: take whichever item is next], notes: [
  With a fixed list for each lane, one lane may be dealt several long items, and finish alone. So
  give the list to the _warp_, as a pool, and let a lane that is free take the next item in it.

  No lane is then idle until the pool is empty, and the waste at the end is less than one item's
  length. You could keep the pool's counter in memory and take tickets with an atomic. Within a warp
  there is a cheaper way, which the next slide shows.
])[
  #centred(
    lanes(items(lengths, 4, "dealt"), title: [A list for each lane], step: 26, height: 26),
    lanes(items(lengths, 4, "pool"), title: [A pool for the warp], step: 26, height: 26),
  )
]

#slide([A ballot gives each lane its place], source: [slides/code/squeeze.cu], notes: [
  Several lanes may want a ticket in the same turn, and each must get a different one. Here a warp
  drops the spaces from a text, so each lane with a letter needs a place in the output.

  `(1U << lane) - 1` has a bit for every lower lane. So the count of the ballot's bits under that
  mask is the number of lower lanes that also voted yes, which is this lane's place in the queue.
  Every lane keeps its own copy of `kept`, and all add the same number to it. The copies stay equal,
  with no memory and no atomic.
])[
  #let letters = "so it is".clusters()
  #let is-kept(lane) = letters.at(lane) != " "
  #lane-table(
    is-kept,
    ([`letter`], letters),
    ([vote], range(8).map(lane => int(is-kept(lane)))),
    ([ayes in lower lanes], range(8).map(lane => if is-kept(lane) { range(lane).filter(is-kept).len() })),
  )
  #code("squeeze", "places", mark: "1U << lane")
]

#slide([Reordering must not change the answer], notes: [
  A usual random generator has a state, and gives the next number of one long stream. If each thread
  has one, a photon's numbers depend on which lane took it and on what that lane did before. Every
  change to the schedule then changes every result, and you cannot tell a bug from chance.

  A _counter-based_ generator has no state. It computes each number by scrambling the item's number
  together with a count of that item's steps. Any lane, on any GPU, then traces the same photon, and
  the grader can check it against the host's.
])[
  #let source(inputs, how, colour) = canvas(350, 190, {
    for (k, input) in inputs.enumerate() {
      node(88 + 174 * k, 22, input, width: 164, height: 40, colour: colour)
      arrow((88 + 174 * k, 44), (145 + 60 * k, 92))
    }
    node(175, 114, how, width: 200, height: 40, colour: grey)
    arrow((175, 136), (175, 164))
    at(175, 178, [a random number])
  })
  #beside(
    source(([which thread], [all that it did]), [a stream], red),
    source(([which item], [which step]), [a scrambler], green),
  )
  #takeaway[Tie random numbers to the work, and not to the worker.]
]

#slide([What regeneration bought, and its limit], source: [#measured: divergence/photons, speedup over the baseline], notes: [
  One loop gives most of the gain, and a pool for each warp adds to it. The reference solution also
  notices that starting a photon is a rare arm in a loop, and delays it a little.

  The last bar is the same solution on only 10,000 photons, in another slab. That is fewer than the
  GPU has threads, so no lane has a next photon to take. The time is that of the longest photon, as
  it is in the baseline. Regeneration needs many more items than threads.
])[
  #bars(
    ([baseline], 1, grey),
    ([one loop], gain("photons", "regenerate")),
    ([a pool a warp], gain("photons", "pool")),
    ([reference solution], gain("photons", "solution")),
    ([the same, on few photons], result("divergence", "photons", "n = 10000, tissue", "Baseline / solution"), red),
    unit: "×",
  )
  #takeaway[It needs many more items than the GPU has threads.]
]

#slide(
  [The workload sets the gain],
  source: [Han and Abdelrahman, GPGPU-4, 2011 (abstract); the last column is measured on an H100],
  notes: [
    The first two techniques are from “Reducing branch divergence in GPU programs”, by Han and
    Abdelrahman. They reported gains of up to 80% and 30% on synthetic kernels, and of 16% and 12%
    on a real application that was already well tuned.

    Both still work on an H100. Our factors are larger, but that says little about the hardware: the
    lab's workloads were chosen so that nearly all of their time is in the divergent code. In your
    own program, expect a gain like their application’s, unless the profile shows otherwise.
  ],
)[
  #table(
    columns: (1fr, auto, auto, auto),
    align: (left, right, right, right),
    [Speedup from], [2011, synthetic], [2011, application], [This lab],
    [branch distribution], [up to 1.8×], [1.16×], [#rounded(gain("distribute", "solution"), digits: 2)×],
    [iteration delaying], [up to 1.3×], [1.12×], [#rounded(gain("delay", "solution"), digits: 2)×],
  )
  #takeaway[You can win only the time that the divergent lines take.]
]

#slide([What to take to the lab], notes: [
  All three parts start from a kernel that is right and slow, and the mathematics is written for
  you. `distribute` is the first row, `delay`, which is extra credit, is the second, and `photons`
  is the third.

  Begin each with `--profile`, and find the line with much time and few lanes. But judge a change by
  the time alone. It is easy to keep 32 lanes busy with work that nobody needs.
])[
  #table(
    columns: (auto, auto, 1fr),
    [When], [Use], [Unless],
    [arms share a costly middle], [distribution], [the lanes agree anyway],
    [a loop has a rare, costly arm], [delaying], [it is cheap, or very rare],
    [items are of unequal length], [regeneration], [the items are few],
    [the arms are short], [nothing], [],
  )
  #align(center)[`gpulab start divergence`]
]
