title: Tents
aliases: [tents-and-trees]
credit: Invented by Léon Balmaekers (1989).
solution: tents
rules:
  - clues are empty; trees and tents pair off:
      Trees and tents pair off, each pair sharing an edge. No tent is on a tree.
  - no two tents touch, even at a corner
  - a number outside counts the tents in its row or column
puzzlink:
  names: [tents]
  body: totals and trees
example:
  grid: |
    . t . t .
    . . t t .
    . . . . .
    t . . . .
    . . . t .
  outside:
    top: 1 1 1 1 2
    left: 3 0 1 1 1
