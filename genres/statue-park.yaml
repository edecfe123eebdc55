title: Statue Park
credit: Invented by Palmer Mebane.
solution: shading
rules:
  - the shaded groups are the shapes in the bank:
      The shaded groups are exactly the shapes shown, each as often as it is shown. They may be
      turned or mirrored, and may touch at corners.
  - the unshaded cells form one connected area
  - black circles are shaded; white circles are unshaded
puzzlink:
  names: [statuepark]
  body: pearls and bank
  harmless: ptdz  # A saved file's bank.
example:
  grid: |
    . . . . . w
    . . . . w .
    . . b . . .
    . . . . . .
    w . w . . .
    . . . . . .
  shapes: L4 T4 S4 O4
