title: Snake
solution: shading
rules:
  - the shaded cells form one snake
  - shaded cells meet at a corner only round a bend:
      The snake does not touch itself, even at a corner, except round a bend.
  - a black circle is an end of the snake, and a white one is elsewhere on it
  - a number outside counts the shaded cells in its row or column
puzzlink:
  names: [snake]
  body: pearls and totals
example:
  grid: |
    b . . . .
    . . . . .
    . . . . w
    . . . . .
    . b . . .
  outside:
    top: 3 . 3 . .
    left: . 4 . 1 .
