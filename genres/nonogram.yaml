title: Nonogram
aliases: [picross, paint-by-numbers]
credit: Invented by Non Ishida and, independently, Tetsuya Nishio (1987).
solution: a picture
rules:
  - the numbers outside give the runs of shaded cells in their line, in order
puzzlink:
  names: [nonogram]
  body: line runs
example:
  outside:
    top: 1 2,1 4 1,1 2,1
    left: 1,1 2,1 3 3 1,1
