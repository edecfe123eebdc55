title: Bag
credit: Invented by Gesaku (Nikoli, 1996).
same_as: cave
base: cave
solution: shading drawn as a loop
task: Draw one closed loop along the grid lines.
reword:
  the unshaded cells form one connected area: It goes round one connected area.
  each group of shaded cells touches the edge: The loop never touches or crosses itself.
  clues are unshaded: Every clue is inside the loop.
  a number counts the unshaded cells that it sees, itself included:
    A number counts the cells it sees up, down, left and right before the loop blocks the view,
    itself included.
key: inside
puzzlink:
  names: [cave, bag, corral, correl]
  body: numbers
example:
  grid: |
    . 4 . . .
    . 5 7 4 5
    . . . . .
    . . . 3 .
    . 3 . . .
