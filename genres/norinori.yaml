title: Norinori
credit: First published by Nikoli.
solution: shading
rules:
  - each outlined region has two shaded cells
  - each shaded group is a domino:
      Each shaded cell shares an edge with exactly one other, making a domino. A domino may cross
      a region border.
puzzlink:
  names: [norinori]
  body: borders
example:
  regions: |
    A A A A A
    A A B B C
    B B B B C
    B D D C C
    E E E E E
