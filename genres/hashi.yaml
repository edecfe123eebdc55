title: Hashi
aliases: [bridges, hashiwokakero]
credit: First published by Nikoli.
solution: bridges
rules:
  - the bridges join all the islands into one network
  - no bridge crosses an island or another bridge
  - a number counts its island's bridges
look: no lines, circled numbers
puzzlink:
  names: [hashi, hashikake, bridges]
  body: known numbers
penpa: [hashiwokakero (hashi/bridges)]
example:
  grid: |
    3 . 5 . 1
    . . . . .
    . . 3 . 2
    3 . . 2 .
    . . 1 . 2
