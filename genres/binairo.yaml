title: Binairo
aliases: [takuzu, binary-puzzle]
credit: Invented by Peter De Schepper and Frank Coussement and, independently, Adolfo Zanellati.
solution: black and white circles
clues: 0 and 1 for circles
rules:
  - white circles are white; black circles are black: Given circles stay as they are.
  - half of each row and column is black
  - no three cells in a line are all one colour
  - no two rows are alike; no two columns are alike: No two rows are alike, and no two columns.
example:
  grid: |
    . . . . . .
    . w . . . w
    . . . . . .
    . . . . w .
    w . . b . .
    . b . . w w
