title: Twilight Cave
credit: Set by Gabi Penn-Karras for the 2019 World Puzzle Championship.
solution: shading
rules:
  - at least one cell is unshaded; the unshaded cells form one connected area:
      The unshaded cells form one connected area, the cave.
  - each group of shaded cells touches the edge of the grid
  - an unshaded number counts the unshaded cells that it sees, itself included
  - a shaded number counts the cells of its group:
      Numbers may be shaded. A shaded number counts the cells of its shaded group. A group may
      hold several numbers or none, and groups do not join outside the grid.
key: unshaded
look: dashed lines
example:
  grid: |
    . . . 7 .
    . 5 . . .
    5 . 4 . .
    . . . . .
    3 . 3 . 7
