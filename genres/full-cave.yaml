title: Full Cave
credit: Invented by Matej Uher.
solution: shading
rules:
  - at least one cell is unshaded; the unshaded cells form one connected area:
      The unshaded cells form one connected area, the cave.
  - each group of shaded cells touches the edge of the grid
  - at least one cell is shaded
  - an unshaded number counts the unshaded cells that it sees, itself included:
      Numbers may be shaded, and then mean nothing. An unshaded number counts the unshaded cells
      it sees in unbroken lines up, down, left and right, itself included.
key: unshaded
look: dashed lines
example:
  grid: |
    9 5 5 3 4
    5 8 4 6 5
    3 6 6 4 4
    9 5 2 6 3
    3 5 7 2 3
