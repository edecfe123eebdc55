title: Aqre
credit: Invented by Eric Fox.
solution: shading
rules:
  - the shaded cells form one connected area
  - a number counts the shaded cells in its region:
      A number counts the shaded cells in its outlined region. It may be shaded itself.
  - no four cells in a line are all one colour
puzzlink:
  names: [aqre]
  body: rooms
  flags:
    b: cells differ across every border
example:
  grid: |
    2 . 9 0 .
    . . . . .
    . 0 . . 0
    . . . . .
    . . . . .
  regions: |
    A A B C C
    A A B B B
    A D B B E
    D D B B B
    D D B B B
