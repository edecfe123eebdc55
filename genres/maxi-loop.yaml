title: Maxi Loop
credit: Invented by Naoki Inaba.
solution: a loop
rules:
  - there is one loop
  - the loop passes through every cell
  - a number counts the cells in the loop's longest visit to its region
look: dashed lines
puzzlink:
  names: [maxi]
  body: labelled rooms
penpa: [maxi loop]
example:
  grid: |
    5 . . 1 2
    . . . . .
    . . . . .
    . . . . .
  regions: |
    A A A B C
    A A B B C
    A A A D D
    A A D D D
