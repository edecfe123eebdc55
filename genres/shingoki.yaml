title: Shingoki
aliases: [traffic-lights]
solution: a loop
clues: numbered circles
rules:
  - there is one loop
  - white circles are straights: The loop goes straight through every white circle.
  - black circles are turns: It turns on every black circle.
  - a number is the sum of its two legs
look: dashed lines
example:
  grid: |
    . . . . .
    b4 . . . .
    . . . . .
    . . b3 . w2
    . b4 . . .
