title: Moon or Sun
aliases: [moonsun]
credit: First published by Nikoli.
solution: a loop
rules:
  - there is one loop
  - the loop visits each outlined region exactly once
  - in each region the loop takes either all the moons or all the suns
  - the loop changes between moons and suns at each region border
look: dashed lines
puzzlink:
  names: [moonsun]
  body: borders + suns and moons
penpa: [moon or sun]
example:
  grid: |
    . m m . s
    s . . . .
    . s . m .
    . m . . .
    . . m s .
  regions: |
    A A B C C
    A A B C C
    A B B C C
    A D D C C
    A D D D C
