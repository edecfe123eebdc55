title: Spiral Galaxies
aliases: [tentai-show, tentaisho, galaxies]
credit: First published by Nikoli (2001).
solution: regions
rules:
  - each region holds one dot
  - each region looks the same after a half turn about its dot
look: dashed lines
puzzlink:
  names: [tentaisho]
  body: dots + no holes
penpa: [spiralgalaxies]
example:
  grid: |
    . . . o .
    . o . . .
    . . . o v
    o v . . .
    . . . o .
