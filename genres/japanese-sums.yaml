title: Japanese Sums
credit: Invented by Tim Peeters.
solution: numbers from 1 to the given number and black cells
task: Blacken some cells, and fill the others with numbers from 1 to {numbers}.
rules:
  - no number repeats in a row or column
  - the numbers outside give the sums of the runs in their line, in order
  - a given number says what its cell holds
puzzlink:
  names: [japanesesums]
  body: range, sums and numbers
penpa: [japanese sums]
example:
  numbers: 4
  outside:
    top: 3,5 3,3 2,1 4
    left: 10 . . 8
