title: Cross the Streams
aliases: [cts]
credit: Invented by Grant Fikes.
solution: a picture
rules:
  - the shaded cells form one connected area
  - no 2x2 block is all shaded
  - the numbers outside give the runs of shaded cells in their line, in order, with wildcards:
      The clues outside give the lengths of the runs of shaded cells in their line, in order. Each ?
      is one run of any length. Each * is any count of runs, or none.
puzzlink:
  names: [cts]
  body: runs with wildcards
example:
  outside:
    top: 3 2,1 *,2 4 ?
    left: "? ? *,1 ?,3 ?"
