title: Chocona
credit: First published by Nikoli.
solution: shading
rules:
  - each shaded group is a rectangle: Every group of shaded cells is a rectangle. It may cross borders.
  - a number counts the shaded cells in its region:
      A number counts the shaded cells in its outlined region. It may be shaded itself.
puzzlink:
  names: [chocona]
  body: rooms
example:
  grid: |
    3 0 . 0 .
    . . . . .
    . . 5 . 0
    0 . . . .
    . 3 . . .
  regions: |
    A B B C C
    A A C C C
    A A D D E
    F D D D E
    F G G G E
