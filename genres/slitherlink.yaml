title: Slitherlink
credit: First published by Nikoli.
solution: a loop along the grid lines
rules:
  - there is one loop
  - a number counts the sides of its cell that the loop runs along
puzzlink:
  names: [slither, slitherlink]
  body: small numbers
  flags:
    f: the loop visits every dot
example:
  grid: |
    3 . . . 3
    . . 3 . 1
    2 . . . 2
    2 . 2 1 .
    2 3 . 0 .
