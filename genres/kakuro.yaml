title: Kakuro
aliases: [cross-sums]
credit: Attributed to Jacob E. Funk, and first published by Dell as Cross Sums.
solution: digits between black cells
rules:
  - no number repeats in a run
  - a number in a black cell is the sum of its run
puzzlink:
  names: [kakuro]
  body: sums
example:
  grid: |
    #   3\  19\ #   16\ 4\
    \3  .   .   8\3 .   .
    \19 .   .   .   .   .
    #   9\6 .   .   .   12\
    \18 .   .   .   .   .
    \7  .   .   \15 .   .
