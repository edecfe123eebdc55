title: Mid-loop
aliases: [midloop]
credit: First published by Nikoli.
solution: a loop
rules:
  - there is one loop
  - the loop passes through every dot
  - each dot is the middle of its segment
look: dashed lines
puzzlink:
  names: [midloop]
  body: black dots
  flags:
    f: the loop visits every cell
penpa: [midloop]
example:
  grid: |
    . . . . .
    . . > v .
    > . o . .
    . . . . o
    . . . . .
