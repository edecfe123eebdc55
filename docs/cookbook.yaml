# Variants and hybrids that contest setters have published. Copy any into a contest file.
# docs/rules.md explains the fields, and `gridmaster rules` lists the phrases.
genres:
  # One rule more.
  castle-wall-unequal:
    title: Castle Wall (Unequal Legs)
    base: castle-wall
    rules:
      - each turn has legs of different lengths

  fillomino-non-consecutive:
    title: Non-consecutive Fillomino
    base: fillomino
    rules:
      - the sizes of regions that share an edge never differ by 1

  tapa-lits:
    title: Tapa LITS
    base: tapa
    rules:
      - the shaded cells can be cut into tetrominoes so that equal shapes share no edge

  tapa-islands:
    base: tapa
    rules:
      - each unshaded group holds at most one clue
      - one of a clue's numbers counts the cells of its group

  # One rule in place of another.
  nurikabe-no-five:
    title: Nurikabe (No Five)
    base: nurikabe
    drop: no 2x2 block is all shaded
    rules:
      - no five cells in a line are all shaded

  nurikabe-pairs:
    title: Nurikabe (Pairs)
    base: nurikabe
    change:
      each unshaded group holds one clue: each unshaded group holds exactly two clues
      a number counts the cells of its island: the numbers in each unshaded group add up to its size

  double-lits:
    title: Double LITS
    base: lits
    change:
      each region holds one shaded tetromino: each region holds two shaded tetrominoes

  skyscrapers-sum:
    title: Sum Skyscrapers
    base: skyscrapers
    change:
      a number outside counts the buildings seen from its side:
        a number outside is the sum of the buildings seen from its side

  nanro-signpost:
    title: Nanro (Signpost)
    base: nanro
    change:
      a given number says what its cell holds: a clue counts the numbered cells in its region

  # Clues that are read differently.
  masyu-deformable:
    title: Deformable Masyu
    base: masyu
    change:
      a white pearl is passed straight, with a turn next to it:
        a white pearl is passed straight, with a turn next to it, or is a turn between two straights

  slitherlink-liars:
    title: Liar Slitherlink
    base: slitherlink
    rules:
      - but exactly one number in each row and column is false

  # New kinds of clue.
  kurotto-skyscrapers:
    base: kurotto
    rules:
      - a number outside counts the runs of shaded cells seen from its side

  battleships-observers:
    title: Battleships (Observers)
    base: battleships
    rules:
      - numbers are water
      - a number counts the water cells that it sees, not counting itself

  tapa-borders:
    base: tapa
    rules:
      - each pair of cells with a thick line between them has exactly one shaded cell
      - each pair of cells with a white dot between them is all one colour

  # Another grid, or another solution.
  cave-with-holes:
    title: Cave with Holes
    base: cave
    rules:
      - black cells are holes

  kakuro-gapped:
    title: Gapped Kakuro
    base: kakuro
    solution: digits between black cells with gaps
    rules:
      - no two empty cells share an edge

  # A second layer.
  slitherlink-star-battle:
    base: slitherlink
    also: stars
    rules:
      - each row and column has the given number of stars
      - no two stars touch, even at a corner
      - stars are inside the loop
      - clues are not stars

  nanro-star-battle:
    base: nanro
    borrow: star-battle
    rules:
      - stars are not numbered
