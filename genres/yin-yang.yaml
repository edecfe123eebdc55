title: Yin-Yang
aliases: [yinyang, shiromaru-kuromaru]
solution: black and white circles
rules:
  - white circles are white; black circles are black: Given circles stay as they are.
  - the cells of each colour form one connected area
  - no 2x2 block is all one colour
puzzlink:
  names: [yinyang]
  body: pearls
example:
  grid: |
    . w . b .
    w . . . .
    . . b b .
    . . . . b
    . w . . .
