title: Pentominous
credit: Invented by Grant Fikes.
solution: regions
rules:
  - each region has five cells
  - regions that share an edge differ in shape
  - a letter names the shape of its region:
      A letter (F I L N P T U V W X Y Z) names the shape of its region. A region may hold any count
      of letters.
  - a thick line lies between two different regions
  - black cells are holes: Black cells are in no region.
look: dashed lines, plain black cells
puzzlink:
  names: [pentominous]
  body: pentomino letters + optional walls
example:
  grid: |
    U . . . .
    . . F . .
    . . . . .
    . . . L .
    . . . I .
