title: Kakurasu
aliases: [box]
credit: First published by Nikoli.
solution: shading
rules:
  - a number outside is the sum of the weights of the shaded cells in its line
puzzlink:
  names: [box]
  body: weighted sums
example:
  outside:
    top: 7 3 5 4
    left: 6 5 8 1
