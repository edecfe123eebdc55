title: Masyu
credit: First published by Nikoli.
solution: a loop
rules:
  - there is one loop
  - every clue is on the loop: The loop passes through every pearl.
  - a white pearl is passed straight, with a turn next to it:
      It goes straight through a white pearl, and turns in the cell before it, after it, or both.
  - a black pearl is a turn between two straights:
      It turns on a black pearl, and goes straight through the cells before and after it.
look: dashed lines
puzzlink:
  names: [mashu, masyu, pearl]
  body: pearls
  flags:
    f: the loop visits every cell
example:
  grid: |
    b . . . .
    . . . b .
    w . . . .
    . . w w .
    . . . . .
