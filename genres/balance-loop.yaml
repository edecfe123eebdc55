title: Balance Loop
credit: Invented by Prasanna Seshadri.
solution: a loop
clues: numbered circles
rules:
  - there is one loop
  - every clue is on the loop: The loop passes through every circle.
  - a white circle has legs of equal length
  - a black circle has legs of different lengths
  - a number is the sum of its two legs
look: dashed lines
puzzlink:
  names: [balance]
  body: numbered circles
  flags:
    f: the loop visits every cell
penpa: [balanceloop]
example:
  grid: |
    b6 . . . .
    . . . . .
    b3 . . . .
    . . . b5 .
    . . w . .
