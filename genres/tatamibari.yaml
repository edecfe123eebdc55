title: Tatamibari
credit: First published by Nikoli (2004).
solution: regions
rules:
  - each region is a rectangle
  - each region holds one clue: Each rectangle holds exactly one sign.
  - a sign gives the proportions of its rectangle
  - four borders never meet at a point: Four rectangles never meet at a point.
look: dashed lines
puzzlink:
  names: [tatamibari]
  body: proportions
example:
  grid: |
    . - . . .
    . . | . .
    . | . | .
    . . . . .
    . - | . +
