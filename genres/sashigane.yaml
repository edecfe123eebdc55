title: Sashigane
credit: First published by Nikoli.
solution: regions
clues: [open circles]
rules:
  - each region is an L
  - numbers are bends: A circle is on the bend of its L.
  - a number counts the cells of its region
  - an arrow points in from an end of its region:
      An arrow is on the last cell of a leg, and points at the bend.
look: dashed lines
puzzlink:
  names: [sashigane]
  body: circles and arrows
example:
  grid: |
    v . 5 > 3
    . . . . .
    4 < . . .
    . . . . .
    . . . . .
