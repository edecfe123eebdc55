# The sample contest, which `gridmaster play` uses.
id: sample
title: Sample week
timezone: UTC
opens: 2026-01-01 00:00
closes: 2100-01-01 00:00
penalty: 1:00
puzzles:
  - id: monday
    genre: cave
    grid: |
      . . . 4 2
      . . . . .
      6 7 7 7 5
      . . . . .
      5 5 . . .
    standards: {grandmaster: 0:30, master: 0:45, expert: 1:25}
  - id: tuesday
    genre: four-winds
    grid: |
      . . . 6 . . .
      . . . 7 . 3 .
      . . 6 . . . .
      . . . . . . .
      1 . . . 5 . 4
      . 2 . 1 . . .
      2 . . . . 1 .
    standards: {grandmaster: 0:50, master: 1:20, expert: 2:35}
  - id: wednesday
    genre: winddraughts
    grid: |
      . . 6 . < . .
      . ^ . . . . .
      . 3 . . 5 . .
      . . 5 . . . .
      . . . . . 2 .
      . 4 ^ . 5 . 1
      . . 1 . . . .
    standards: {grandmaster: 0:50, master: 1:20, expert: 2:35}
  - id: thursday
    genre: checkered-fillomino
    grid: |
      8 . . . 8 8 .
      . . . 8 2 . .
      3 . . 9 . . .
      1 9 9 . 7 1 7
      . . . 6 . . 1
      . . 5 5 . . .
      . 5 5 . . . 4
    standards: {grandmaster: 0:50, master: 1:20, expert: 2:35}
  - id: friday
    genre: slitherlink-cave
    grid: |
      . 3 . . . . . 2
      . . . 2 . . . 3
      . 2 . . . . 4 2
      . 2 6 . 8 . . 2
      4 . . 6 . 6 6 .
      6 3 . . . . 2 .
      2 . . . 9 . . .
      8 . . . . . 8 .
    standards: {grandmaster: 1:15, master: 1:45, expert: 3:30}
  - id: saturday
    genre: twilight-cave
    grid: |
      . 2 2 4 9 4 . .
      . . . . 14 . . 9
      . . . . . 4 . .
      . . . . . 3 . 3
      4 . 6 . . . . .
      . . 11 . . . . .
      5 . . 4 . . . .
      . . 3 4 1 4 3 .
    standards: {grandmaster: 1:15, master: 1:45, expert: 3:30}
  - id: sunday
    genre: full-cave
    grid: |
      4 4 4 6 9 2 4
      11 5 8 3 9 11 3
      5 10 5 7 5 7 7
      5 10 11 10 2 3 8
      5 7 7 5 5 7 5
      7 3 5 11 10 9 8
      5 11 7 5 5 5 5
    standards: {grandmaster: 0:50, master: 1:20, expert: 2:35}
