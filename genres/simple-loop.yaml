title: Simple Loop
aliases: [pure-loop]
solution: a loop
rules:
  - there is one loop
  - given black cells are off the loop: The loop enters no black cell.
  - each cell without a clue is on the loop: It passes through every white cell.
look: dashed lines
puzzlink:
  names: [simpleloop]
  body: black cells
penpa: [simple loop]
example:
  grid: |
    . . . . .
    . . # . .
    . . . . #
    . # . . .
    . . . . .
