title: Dominosa
aliases: [dominoes, domino-search]
credit: Invented by O. S. Adler (1874).
solution: regions
rules:
  - each region is a domino: Each region is a domino of two cells.
  - each pair of numbers is on one domino:
      Every pair of the numbers in the grid, doubles included, is on exactly one domino. 1-2 and 2-1
      are the same pair.
look: dashed lines
example:
  grid: |
    3 3 1 3 1
    2 0 0 2 1
    1 0 2 2 0
    3 1 0 3 2
