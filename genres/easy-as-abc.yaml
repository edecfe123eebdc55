title: Easy as ABC
aliases: [abc-end-view]
solution: letters
rules:
  - each row and column holds every letter once:
      Each row and column holds each of them once. The other cells stay empty.
  - a letter outside is the first one met from that side
  - given letters stay as they are, and a cross stays empty
puzzlink:
  names: [easyasabc]
  body: count of letters + four sides and letters
penpa: [easy as abc]
example:
  letters: 3
  grid: |
    . . . .
    . . . .
    C . . .
    . . . .
  outside:
    top: . . . C
    bottom: . . C A
    left: . . . A
