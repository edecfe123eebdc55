title: Slitherlink Cave
solution: a loop along the grid lines
rules:
  - there is one loop
options:
  clues:
    cave-inside:
      - a number inside the loop counts the cells inside the loop that it sees; a number outside the loop counts the sides of its cell that the loop runs along:
          A number inside the loop counts the cells it sees up, down, left and right before the
          loop blocks the view, itself included. A number outside counts the sides of its cell
          that the loop runs along.
    slitherlink-inside:
      - a number outside the loop counts the cells outside the loop that it sees; a number inside the loop counts the sides of its cell that the loop runs along:
          A number inside the loop counts the sides of its cell that the loop runs along. A number
          outside counts the cells it sees up, down, left and right before the loop blocks the
          view, itself included; the view ends at the edge of the grid.
    either:
      - a number counts the sides of its cell that the loop runs along, or is inside and counts the cells inside the loop that it sees:
          Each number counts the sides of its cell that the loop runs along, or is inside the loop
          and counts the cells it sees up, down, left and right before the loop blocks the view,
          itself included. It may do both.
examples:
  - grid: |
      0 . 3 4 .
      . 7 . . .
      . . . . .
      2 . . . .
      2 4 . . 1
  - clues: slitherlink-inside
    grid: |
      4 . . 2 .
      . . . 0 .
      . . . . .
      3 . 4 . .
      . 3 5 . 3
  - clues: either
    grid: |
      1 1 . 5 .
      3 . . . .
      . . 2 . 8
      . . . . .
      . 0 . 1 .
