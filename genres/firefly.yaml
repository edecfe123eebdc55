title: Firefly
aliases: [hotaru-beam]
credit: First published by Nikoli.
solution: lines between clues
rules:
  - one beam leaves each firefly by its dot, and ends at a side without a dot
  - there are no other lines: There are no other lines. Cells may stay empty.
  - a number counts the turns of its beam
  - the lines join all the clues into one network: The beams join all the fireflies into one network.
look: dashed lines
puzzlink:
  names: [firefly]
  body: fireflies
penpa: [firefly (hotaru beam)]
example:
  grid: |
    . . 1v . .
    ^ . . . .
    2> . . . .
    . . . . .
    . . > . 1^
