title: Choco Banana
aliases: [cbanana]
credit: First published by Nikoli.
solution: shading
rules:
  - each shaded group is a rectangle
  - each unshaded group is not a rectangle: No unshaded group is a rectangle. One cell counts as a rectangle.
  - a number is the size of its group:
      A number, shaded or not, is the size of its group. A group may hold several numbers, or none.
puzzlink:
  names: [cbanana]
  body: numbers
example:
  grid: |
    8 . . . .
    . . 2 . 3
    . . . . .
    . . 4 . .
    . 4 . . .
