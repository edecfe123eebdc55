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
    top: 7 7 0 7
    left: 0 0 7 7
