# A sample daily series: five puzzles, one a day, from the next free day of the series `daily`.
# Loading it makes that series if the server has none. The puzzles came from `gridmaster generate`.

id: first-days
title: First days
series: daily
# With no dates, it takes a day for each puzzle. Solve each on its day to keep a streak.

puzzles:
  - id: masyu
    title: Seven pearls
    genre: masyu
    grid: |
      b . . . . .
      . b . . . .
      . . . . . .
      . . . w . .
      . . w . . w
      . w . b . .
    standards: {grandmaster: 0:20, master: 0:30, expert: 0:55}

  - id: cave
    title: A small cave
    genre: cave
    grid: |
      . 7 . . 3 .
      2 . . . . .
      . . . . 5 .
      . 6 . . . .
      . . . . . 9
      . 6 . . 2 .
    standards: {grandmaster: 0:35, master: 0:50, expert: 1:40}

  - id: nurikabe
    title: Four islands
    genre: nurikabe
    grid: |
      . . . . . .
      . 3 . 2 . .
      . . . . . .
      . . . . . .
      . . 4 . . .
      2 . . . . .
    standards: {grandmaster: 0:25, master: 0:35, expert: 1:15}

  - id: fillomino
    title: Allotments
    genre: fillomino
    grid: |
      . . 4 1 . 2
      4 9 . . 6 .
      . . . 2 . .
      . . 1 . . .
      . 1 . . 4 6
      9 . 1 5 . .
    standards: {grandmaster: 0:35, master: 0:55, expert: 1:50}

  - id: slitherlink
    title: Around the threes
    genre: slitherlink
    grid: |
      3 . 3 2 . 3
      . . . 2 . .
      3 1 . . . 0
      3 . . . 2 1
      . . 1 . . .
      3 . 3 3 . 3
    standards: {grandmaster: 0:40, master: 1:05, expert: 2:05}
