title: Castle Wall
credit: Invented by Palmer Mebane.
solution: a loop
rules:
  - there is one loop
  - clues are off the loop: The loop enters no outlined or coloured cell.
  - white towers are inside the loop, black ones outside, and grey ones either:
      White ones lie inside the loop, black ones outside, and grey ones either.
  - a number counts the loop's steps along its arrow
look: dashed lines
puzzlink:
  names: [castle]
  body: towers
penpa: [castlewall]
example:
  grid: |
    . . . . b3<
    . . . . .
    g1v b0v . . .
    . . . w2^ .
    . . . . .
