title: Nurimaze
credit: First published by Nikoli.
solution: shading
rules:
  - each outlined region is all one colour
  - the unshaded cells form one connected area
  - no 2x2 block is all shaded
  - the unshaded cells form no ring
  - clues are unshaded: S, G, circles and triangles are unshaded.
  - the unshaded route from S to G passes every white circle; the unshaded route from S to G passes no hollow triangle:
      The unshaded route from S to G passes every circle and no triangle.
puzzlink:
  names: [nurimaze]
  body: borders + maze marks
example:
  grid: |
    s . . . .
    . . . . .
    t . . . .
    . . . w .
    . . . . g
  regions: |
    A B C D D
    E F D D G
    H I I J G
    K K L L M
    N N N O O
