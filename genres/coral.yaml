title: Coral
solution: a picture
rules:
  - the shaded cells form one connected area
  - no 2x2 block is all shaded
  - each unshaded group touches the edge of the grid
  - the numbers outside give the runs of shaded cells in their line, in any order
puzzlink:
  names: [coral]
  body: runs or none
example:
  outside:
    top: . . . 5 1,1
    left: 4 2 1,1 4 1
