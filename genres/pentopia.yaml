title: Pentopia
credit: Invented by Bram de Laat.
solution: shading
clues: sets of arrows, question marks
rules:
  - the shaded groups are some of the shapes in the bank:
      The shaded groups are some of the shapes shown, none more often than it is shown. They may be
      turned or mirrored.
  - no two shaded groups touch, even at a corner
  - clues are unshaded
  - a clue's arrows point to all its nearest shaded cells
puzzlink:
  names: [pentopia]
  body: pointers and bank
  harmless: ptdz  # A saved file's bank. The body refuses an address's flag.
example:
  grid: |
    . v . . . .
    . . . . v .
    . . < < . .
    . . . . . .
    . . . . . .
    ^ . . <> . .
  shapes: tetrominoes
