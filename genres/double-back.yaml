title: Double Back
credit: Invented by Palmer Mebane.
solution: a loop
rules:
  - there is one loop
  - black cells are holes: Black cells, if there are any, are in no region and off the loop.
  - the loop passes through every white cell
  - the loop visits each outlined region exactly twice
look: dashed lines, plain black cells
puzzlink:
  names: [doubleback]
  body: borders + black holes
penpa: [double back]
example:
  regions: |
    A A A A A
    A # C C C
    A D D D C
    A D E E E
    A E E E E
