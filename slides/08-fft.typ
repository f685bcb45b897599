#import "theme.typ": *
#import "figures/fft.typ" as draw

#let measured = [Measured on an H100: docs/results/fft.md]
#let matrix-gain = 16 * 8 * 16 / constant("MATRIX_CYCLES") / (32 / constant("SIMPLE_CYCLES"))
#let bandwidth = constant("MEMORY_BYTES_A_MICROSECOND")
#let issue-rate = (
  constant("H100_MULTIPROCESSORS") * 32 / constant("SIMPLE_CYCLES") * constant("CYCLES_A_MICROSECOND")
)
#let time(part, column) = result("fft", part, "n = 4096, batch = 8192, noise", column)
#let precision(arithmetic, column) = result("fft", "Precision", ("4096", arithmetic), column)
#let arithmetics(figure-of) = (
  ("cuFFT, float32", grey),
  ("float32", blue),
  ("plain half", orange),
  ("split half", green),
).map(((name, colour)) => (name, figure-of(name), colour))
#let first-of-pass(pass, j) = if j == 1 { orange } else { blue.lighten(40%) }

#show: deck.with(8, [The fast Fourier transform], subtitle: [Keeping the data on the chip], notes: [
  The FFT does so little arithmetic that its speed on a GPU is decided by where the data is. We derive
  the algorithm, and then move its points from global memory to shared memory, and on into registers.
  That lets us beat NVIDIA's library at filtering. Last, we try the matrix units, and see what it takes
  to get accurate answers from them. You need complex numbers, shared memory and its banks, and arrays
  in registers.
])

#slide([From time to frequency], notes: [
  The signal on the left is the sum of two tones. One goes round 3 times in the window, and the other, half
  as strong, 11 times. That is hard to see in the signal, and plain in its *transform*, on the right, which
  says how much of each frequency there is. The transform loses nothing, and can be undone. So to remove a
  hum or to blur a picture, we can transform, change the frequencies, and transform back. Our task is to
  do this for many thousands of rows, each of up to 4,096 points.
])[
  #draw.tones
  #takeaway[The same information, sorted by frequency.]
]

#slide([The transform is a sum], notes: [
  A *point* is a complex number. Write root($k$, $n$) for the point $k$ steps clockwise round a unit circle
  of $n$ steps, which starts at 1. Multiplying by it turns a point by that angle. To find frequency $k$, turn
  point $j$ by $j k$ steps, and add them all. A tone that goes round $k$ times the other way is brought to a
  standstill, and adds up. Any other whole number of turns cancels. Each of $n$ results takes $n$ products.
  Notice that opposite roots, such as 1 and 5 here, differ only in sign.
])[
  #beside(widths: (1fr, 1.3fr), draw.circle-of-roots((1, 5)), [
    $ "root"(k, n) = e^(-2 pi i k \/ n) $
    $ X_k = sum_(j = 0)^(n - 1) x_j dot "root"(j k, n) $
    That is $n^2$ products: 17 million for a row of 4,096.
  ])
]

#slide([Deal the row into two], notes: [
  Split the sum into its even points and its odd ones. Two steps round a circle of $n$ are one step round a
  circle of $n \/ 2$, so the even terms are just the transform $E$ of the even points. Each odd term is turned
  $k$ steps further than its even neighbour, so the odd terms are the transform $O$ of the odd points, times
  root($k$, $n$). Two transforms of half the length cost half as much as the whole. As in merge sort, we then
  do the same to each half, down to single points, which are their own transforms.
])[
  #draw.halving
  #align(center, $X_k = E_k + "root"(k, n) dot O_k$)
]

#slide([The butterfly], notes: [
  $E$ and $O$ have only $n \/ 2$ points, and repeat after that. So result $k + n \/ 2$ uses the same two
  inputs as result $k$, with the opposite root, which is the same root negated. One product, one sum and one
  difference give both results. The shape of the drawing gives this step its name, a *butterfly*, and the
  root $w$ is called its *twiddle*. The whole FFT is made of these.
])[
  #draw.butterfly
  #takeaway[Two points in, two out, and one twiddle, $w = "root"(k, n)$.]
]

#slide([Four points, by hand], notes: [
  Take the row 1, 2, 3, 4. The first pass transforms the even points, 1 and 3, into 4 and −2, and the odd
  ones, 2 and 4, into 6 and −2. Its twiddles are all 1. The second pass joins those. For $k = 0$ the twiddle is
  1, which gives 4 + 6 and 4 − 6. For $k = 1$, in orange, it is $-i$, which turns the odd −2 into $2 i$, and gives
  $-2 + 2 i$ and $-2 - 2 i$. As a check, result 0 is always the sum of the row.
])[
  #draw.network(
    4,
    draw.stockham(4),
    (pass, j) => if (pass, j) == (1, 1) { orange } else { blue },
    labels: (([1], [2], [3], [4]), ([4], [−2], [6], [−2]), ([10], [−2+2i], [−2], [−2−2i])),
    heads: ([twiddles 1, 1], [twiddles 1, −i]),
    height: 300,
  )
]

#slide([Passes of independent butterflies], notes: [
  Unroll the recursion, and it is $log_2 n$ *passes*, each of $n \/ 2$ butterflies. No two butterflies of a
  pass share a point, so each can have a thread. One is orange in each pass. This is Stockham's arrangement:
  every pass reads the same two places, half a row apart, and writes to a second array, so that the results
  end in order. A pass must wait for the one before, as a diagonal did in the last lecture. But there are
  only twelve passes for 4,096 points, and all are equally wide.
])[
  #draw.network(8, draw.stockham(8), first-of-pass, heads: ([join ones], [join twos], [join fours]))
  #takeaway[4,096 points: 12 passes of 2,048 butterflies.]
]

#slide([A simpler cousin, for the code], notes: [
  The lab asks you to write the FFT, so the code here is for its cousin, the Walsh–Hadamard transform. It has
  real values and no twiddles: it splits a signal into square waves. Its butterfly takes two values that lie
  `span` apart, and puts their sum and their difference in the same two places, so one array is enough.
  Butterfly `j` skips the upper half of each group of `2 * span` values. The passes depend on each other
  just as the FFT's do, and everything that we do about memory carries over.
])[
  #beside(
    widths: (1.5fr, 1fr),
    [Butterfly `j` of a pass: #code("hadamard", "butterfly")],
    draw.network(8, draw.in-place, first-of-pass, heads: ([1], [2], [4]), width: 290),
  )
  The Walsh–Hadamard transform: spans of 1, 2, 4, …, and no twiddles.
]

#slide([The obvious way: a launch a pass], notes: [
  A launch is the simplest way to make one pass wait for another, and it is how the lab's baseline works. With
  many rows, each launch has plenty to do, and its accesses use their sectors well. But registers and shared
  memory do not outlast a kernel. So every pass fetches every point from global memory, does a few operations
  on it, and sends it back. Call that a *trip*. A row of 4,096 makes twelve.
])[
  #code("hadamard", "launches", size: 20pt)
  #draw.trips(..range(1, 5).map(pass => ([pass #pass],)))
  #takeaway[Each pass is a trip through global memory.]
]

#question([what does a trip cost?], source: [Worked out from grader/model/constants.h], answer: [
  A point is 8 bytes, read once and written once, so a trip moves 16. In that time the GPU could run
  about #rounded(16 * issue-rate / bandwidth, digits: 2) simple instructions. A butterfly is ten operations for two
  points, so a pass needs five for each point, and twelve passes need 60. All the arithmetic of the whole
  transform therefore fits within the time of one trip, with some room left for twiddles and indices.
  The baseline makes twelve trips, and the aim is one.
])[
  In a microsecond an H100 can:

  - move #rounded(bandwidth / 1e6, digits: 2) million bytes to or from its memory;
  - run #rounded(issue-rate / 1e6, digits: 2) million simple instructions, counting each lane.

  A point is two floats. How many instructions fit in the time of its trip? How many does the FFT need?
]

#slide([Stay in shared memory], notes: [
  Rows do not depend on each other, and a row fits in shared memory. So give each row a block, load it once,
  and put a barrier where each launch ended. This is the move that made tiles of a wavefront. Here the block
  has a thread for each butterfly. The FFT in Stockham's arrangement writes to other places than it reads,
  so it needs two arrays that change roles, and its longest rows have more butterflies than a block has threads.
])[
  #code("hadamard", "shared", mark: "__syncthreads")
  #draw.trips(range(1, 5).map(pass => [pass #pass]), height: 130)
]

#slide([One trip, and still not fast], source: measured, notes: [
  We cut the trips by a factor of eight to twelve, depending on the row's length, and the lab's `forward`
  gains far less than that. The limit has moved. Each butterfly works out a remainder, several addresses, and a
  sine and cosine, and makes four accesses to shared memory, all for ten useful operations. Over twelve passes
  that is well beyond the budget that we found. When you remove one limit, measure again before you go on:
  `gpulab check` now estimates that the time goes on executing instructions.
])[
  #bars(
    unit: "×",
    ("a launch a pass", 1, grey),
    ("in shared memory", result("fft", "forward", "radix 2 in shared memory", "Measured")),
  )
  For ten useful operations, a butterfly also pays for:
  - a sine and a cosine, and its indices;
  - two loads, two stores and a barrier.
  #takeaway[The limit is now instructions, not memory.]
]

#slide([Two passes that need no one else], notes: [
  Follow the orange wires, in the cousin's network of 16 values. In the first two passes, values 0 to 3 meet
  only each other. So one thread could load those four, do both passes, and store four results, with no
  barrier between. In the last two passes the same holds for values 0, 4, 8 and 12. Such a group is a
  butterfly of *radix* 4, and is itself a little transform of four points. In the FFT, its inputs are
  multiplied by their twiddles first.
])[
  #draw.network(
    16,
    draw.in-place,
    (pass, j) => if (pass < 2 and j < 2) or (pass >= 2 and calc.rem(j, 4) == 0) { orange } else { blue.lighten(55%) },
    heads: ([span 1], [span 2], [span 4], [span 8]),
    height: 350,
  )
]

#slide([A larger radix makes fewer passes], notes: [
  A butterfly of radix 16 does the work of four passes, so a row of 4,096 goes through shared memory three
  times, not twelve. The twiddles inside the little transform are constants, and those of its inputs are the
  powers of one root, so there are far fewer sines too. Why stop at 16? A point takes two registers, and a
  radix of 64 would take 128 for the points alone. Then few threads fit on a multiprocessor, and there are
  few warps to hide the waits for memory.
])[
  For a row of 4,096 points:

  #align(center, table(
    columns: 4,
    align: right,
    [Radix], [Passes], [Butterflies in all], [Registers for points],
    ..((2, 12), (4, 6), (16, 3), (64, 2)).map(((radix, passes)) => {
      let row = (radix, passes, passes * 4096 / radix, 2 * radix).map(rounded.with(digits: 5))
      if radix == 16 { row.map(table.cell.with(fill: pale(orange))) } else { row }
    }).flatten(),
  ))
  #takeaway[Trade registers for passes through shared memory.]
]

#slide([A butterfly in registers], notes: [
  Registers have no addresses, so an array stays in them only if the compiler knows every index. A *template*
  gives it that. `RADIX` is a constant, the compiler makes a copy of the function for each value that we use,
  as in `transform_own<16>(own)`, and both loops unroll. The same `butterfly` as before is then called with
  constants, so its remainder and its indices are worked out when compiling. What is left for 16 values is 64
  additions and subtractions, with no memory access and no barrier.
])[
  #code("hadamard", "registers", mark: "RADIX>")
  #takeaway[With constant bounds, only the arithmetic is left.]
]

#question([where do the results land?], answer: [
  All four are in bank 0, so the stores take four turns, and so do those of every later result. The real
  case is worse: 16 points are 32 words, which is exactly once round the 32 banks. It is the column of
  the transpose's tile again, although there is no matrix in sight. Any stride that is a power of two
  should make you think of banks, and an FFT has no other kind.
])[
  #beside(widths: (1.4fr, 1fr), [
    A small GPU has four banks.

    Thread $t$ has four results, for places $4t$ to $4t + 3$.

    Four threads each store their first. How many turns does that take?
  ], align(center, cells(range(16), columns: 8, width: 36, fill: k => if calc.rem(k, 4) == 0 { orange.lighten(45%) } else { white })))
]

#slide([Pad the array], notes: [
  The cure is the same too. Leave a gap after each thread's results, and each thread starts one bank further
  on. On the right, place $i$ is kept at $i + i \/ 4$, rounded down, and the four orange stores take one turn. With
  radix 16 the gap comes after every 16 points. Put that sum in one small function and use it for every access
  to the array, which must be longer by the gaps. Only the first pass has the problem: in later ones,
  neighbouring threads write neighbouring places.
])[
  #beside(draw.banks(0), draw.banks(1))
  #beside(align(center)[place $i$ at $i$: four turns], align(center)[at $i + i \/ 4$: one turn])
]

#slide([As fast as a copy], source: measured, notes: [
  The left chart has the steps of `forward`, as speedups over a launch for each pass. Radix 16 gets most of
  what there is. The solution also has a kernel for each length, so that its indices are constants. On the right are
  times for 8,192 rows of 4,096 points. The floor is a kernel that only reads each point and writes it. NVIDIA's
  cuFFT and our solution are both about there. No cleverness can make this transform much faster, since the
  data has to come in and go out.
])[
  #beside(align: top, [
    *Speedup*
    #steps("fft", "forward", names: ("radix 2 in shared memory": "radix 2", "radix 16 in registers": "radix 16"))
  ], [
    *Time*
    #bars(
      unit: " µs",
      ("cuFFT", time("forward", "Peer"), orange),
      ("solution", time("forward", "Solution")),
      ("floor", time("forward", "Floor"), grey),
    )
  ])
  #takeaway[The whole transform hides behind one trip.]
]

#slide([A filter makes three trips], notes: [
  But a transform is seldom the whole job. To filter a signal, we transform it, multiply each frequency by a
  factor, and transform back. That is a *convolution*, which would take $n^2$ products if done directly. The
  inverse transform is the forward one with its roots turning the other way, and a division by $n$. With a
  library we make two calls, and put a kernel of our own between. Each of the three may run at the memory's
  top speed, and the whole still makes three trips.
])[
  #draw.trips(([transform],), ([multiply],), ([transform back],), height: 200)
  #takeaway[Three perfect kernels, and two of the trips are waste.]
]

#slide([Fuse the stages], notes: [
  A block that has just transformed a row holds everything that the other two stages need. So do all three
  before storing. This is *fusion*. The cousin is its own inverse, but for a factor that the filter takes care
  of. The barriers at both ends of `transform` keep the stages apart. Fusion works when a stage needs only
  what the same block has made. It would not work for the two halves of a large picture's transform, where
  each column needs a point from every row.
])[
  #code("hadamard", "fused", mark: ("transform(", "apply_filter"))
  #draw.trips(([transform], [multiply], [transform back]), height: 125)
]

#slide([How to beat a library], source: measured, notes: [
  These are times to filter 8,192 rows of 4,096 points. The fused kernel has no better transform than cuFFT's. It
  wins by making one trip in place of three. It now does two transforms in the time of that trip, so the
  instructions matter again, and it is a little above the floor. cuFFT has callbacks that can fold a product into
  a transform's loads or stores. They are not used here, and would still leave two transforms, each with a trip.
  When a chain of library calls is limited by memory, look at the gaps between the calls.
])[
  Filtering 8,192 rows of 4,096 points:

  #bars(
    unit: " µs",
    ("cuFFT, multiply, cuFFT", time("convolve", "Peer"), orange),
    ("one fused kernel", time("convolve", "Solution")),
    ("floor", time("convolve", "Floor"), grey),
  )
  #takeaway[Count the trips of the whole job, not those of each call.]
]

#slide([A butterfly is a matrix product], source: [Worked out from grader/model/constants.h], notes: [
  Now for another way to do the arithmetic. By the definition, the transform of 16 points is their product with
  a fixed matrix of roots, whose angles are shown here as colours. Put 16 butterflies in a *tile*, one to a
  *line*, and all of them are one product of 16 by 16 matrices. That is more operations than the fast way takes.
  But a multiprocessor has *matrix units*, or tensor cores, which have an instruction for such products. They multiply real numbers, so a
  complex product takes four: $(a + b i)(c + d i) = (a c - b d) + (a d + b c) i$.
])[
  #draw.product
  #takeaway[The matrix instruction multiplies #rounded(matrix-gain, digits: 2) times as fast as ordinary ones.]
]

#slide([A warp holds a tile], source: [The layout is that of labs/fft/tile.cuh], notes: [
  A matrix instruction belongs to a whole warp. Its operands are in the lanes' registers, eight elements of
  each tile to a lane, in a fixed pattern. The picture shows what lanes 0 to 3 hold: lines 0 and 8, between
  them. Lanes 4 to 7 hold lines 1 and 9, and so on. You need not remember this, since `line_of(i)` and
  `place_of(i)` say where a lane's element `i` is. As with a shuffle, every lane must take part, so lines past
  the end of the data are filled with zeros.
])[
  #beside(draw.fragments, [
    - 256 elements, 32 lanes: eight each.
    - Four neighbouring lanes hold two whole lines.
    - The result comes in the same pattern.
  ])
]

#slide([One product, by one warp], notes: [
  This kernel finds the dot products of all pairs of 16 vectors. Each lane loads its own eight elements, and
  rounds them to half precision, two to a register. `multiply_tiles`, from the lab's `tile.cuh`, wraps the
  instruction. It multiplies each line of one tile by each line of the other, and adds the results to `sums`,
  which are floats. Each lane then stores its own eight. No shared memory is needed. The catch is that
  the factors must be *halves*.
])[
  #code("halves", "product", mark: "multiply_tiles", size: 19pt)
]

#slide([A half is short, and narrow], notes: [
  A half has 16 bits. With the leading 1 that is not stored, it has 11 significant bits, or about three decimal
  digits, where a float has 24. Its exponent is small too: the largest half is 65,504, and the smallest above
  zero about $6 times 10^(-8)$. Those are two separate troubles, range and precision, and each has its own cure.
  Neither is special to the FFT, so the next two slides serve for any use of the matrix units on floats.
])[
  #draw.bits(
    ([float], (1, [±], grey), (8, [exponent: 8], purple), (23, [fraction: 23], blue)),
    ([half], (1, [±], grey), (5, [5], purple), (3, none, none), (10, [10], blue)),
  )
  - *Range:* nothing above 65,504, and little below $10^(-4)$.
  - *Precision:* three digits, where a float has seven.
]

#slide([Range: scale by a power of two], notes: [
  The transform is linear, so we may multiply its inputs by any number, and divide its results by the same. A
  power of two changes only a float's exponent, and rounds nothing. Find the largest magnitude in a line, and
  choose the power that puts it high in a half's range. The line's much smaller values may still lose bits,
  but only bits that are negligible beside the largest. Lines that belong to different rows need their own
  scales, since one row may be far louder than the next.
])[
  #draw.ranges
  #takeaway[Scale each line into range, multiply, and scale back.]
]

#slide([Precision: split each float in two], source: [Sorna and others, 2018: doi 10.1109/HiPCW.2018.8634417], notes: [
  Round the float to a half, and call that `high`. What the rounding left out is small, and is rounded to a second
  half, `low`. Together they have at least 22 of the float's 24 bits. A product of two such sums has four terms,
  but `low * low` is too small to matter, so three are enough. Add the small ones first. For $pi$, `high` is
  3.140625 and `low` about 0.000968. The square of $pi$ is 9.8696: plain halves give 9.8635, and the split gets all those
  digits right. With four real products to a complex one, a tile now takes twelve.
  Sorna and others proposed such a split for FFTs on tensor cores.
])[
  #draw.bits(
    ([float], (24, [24 significant bits], blue)),
    ([halves], (11, `high`, green), (11, `low`, orange)),
  )
  #code("halves", "split", mark: "float split", size: 19pt)
]

#slide([The split wins back the accuracy], source: measured, notes: [
  This is the error of a whole row of 4,096 points, relative to its size, against a transform in double
  precision. The bars count correct decimal digits, so longer is better, and one digit is a factor of ten.
  Plain halves, even when scaled, lose about half of the digits. Split halves are nearly as good as floats.
  Before you turn the page, guess which of the four is fastest, given what we found about trips.
])[
  Correct digits, in rows of 4,096 points:

  #bars(digits: 2, ..arithmetics(name => -calc.log(precision(name, "Mean error"))))
]

#slide([And wins no time], source: measured, notes: [
  The transform in floats was already as fast as a copy, so faster arithmetic had nothing to gain. Even dropping
  two thirds of the matrix products, as the plain halves do, changes the time by only a few per cent.
  The technique pays only where arithmetic is the limit, as in a product of
  large matrices, which uses each value many times. Work out the floor before you reach for faster hardware.
  To try all this, run `build/gpulab start fft`: you write `forward`, fuse `convolve`, and for extra credit tune
  `tensor`. The programs of this lecture are `hadamard.cu` and `halves.cu` in `slides/code`.
])[
  8,192 rows of 4,096 points:

  #bars(unit: " µs", ..arithmetics(name => precision(name, "Time, µs")))
  #takeaway[Faster arithmetic cannot help a kernel that waits for memory.]
]
