title: Tapa-like Loop
aliases: [tapaloop]
credit: Invented by Serkan Yürekli.
solution: a loop
rules:
  - there is one loop
  - clues are off the loop
  - a clue gives the stretches of loop round it, in any order
look: dashed lines
puzzlink:
  names: [tapaloop]
  body: stretches
penpa: [tapalikeloop]
example:
  grid: |
    . 2 . . 3
    . . . . .
    2 . . 3,4 .
    . . . . .
    . . . . .
