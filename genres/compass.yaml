title: Compass
credit: Invented by Silke Berendes.
solution: regions
rules:
  - each region holds one clue: Each region holds exactly one compass.
  - a compass counts the cells of its region on each side
  - black cells are holes: Black cells are in no region.
look: dashed lines, plain black cells
puzzlink:
  names: [compass]
  body: compasses
example:
  grid: |
    . . . . 0^3v1<
    1^3> . 0v1> . .
    . . . . .
    . . . 1^3<1> .
    . 0^0v . 0^1<0> 0^0<
