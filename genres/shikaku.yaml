title: Shikaku
credit: Invented by Yoshinao Anpuku, and first published by Nikoli (1989).
solution: regions
rules:
  - each region is a rectangle
  - each region holds one clue: Each rectangle holds exactly one number.
  - a number counts the cells of its rectangle
look: dashed lines
puzzlink:
  names: [shikaku]
  body: numbers
example:
  grid: |
    . . 2 . 4
    . . . . .
    . 4 . 4 2
    4 . . . .
    . 3 . 2 .
