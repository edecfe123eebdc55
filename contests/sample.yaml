# The sample contest: a week of Cave, Winddraughts and their relatives, from easy to hard.
# `gridmaster play` plays it, and it is a good file to copy for a contest of your own.
# The puzzles came from `gridmaster generate`.

id: sample
title: Caves and winds
timezone: UTC
# Always open. Leave both out, and a contest takes the server's next free weekly slot.
opens: 2026-01-01 00:00
closes: 2100-01-01 00:00
release: together  # or daily, for a puzzle a day
penalty: 1:00  # added for each wrong answer

puzzles:
  - id: steps
    genre: cave
    title: First steps
    note: Start with the largest and the smallest numbers.
    # `.` is an empty cell. Loading proves that each puzzle has exactly one solution.
    grid: |
      . 4 . 2 . 2
      . . . . 9 .
      2 . . . . .
      . . . . . 3
      . 5 . . . .
      3 . 4 . 5 .
    # The lines that players read their answer from, counted from 1. Leave `key` out and the
    # bot chooses.
    key: {rows: [5], columns: [1, 4, 6]}
    # Optional: the setter's own answer. Loading fails if the solver's differs.
    answer: 4,111,22,21
    # Times to beat, as minutes and seconds. These are estimates: nobody was timed for them.
    standards: {grandmaster: 0:40, master: 1:00, expert: 2:00}

  - id: weather
    genre: four-winds
    title: Fair weather
    note: Look for cells that only one number can reach.
    grid: |
      8 . . . . . .
      . 2 . . . . 2
      . . 3 . . 2 .
      . . . . 7 . .
      . 4 . . . . 2
      . . . . . 4 .
      . . . 5 . . .
    key: {rows: [3, 5]}
    standards: {grandmaster: 1:00, master: 1:30, expert: 3:00}

  - id: patchwork
    genre: checkered-fillomino
    title: Patchwork
    note: With only two colours, three borders never meet at a point inside the grid.
    grid: |
      . . . 4 4 . 3
      . 6 4 . 5 . 3
      . 6 . . 7 . 3
      5 . . 1 . . 5
      1 . 8 . . 5 .
      2 . 8 . 7 5 .
      2 . 8 8 . . .
    key: {rows: [3], columns: [4]}
    standards: {grandmaster: 1:30, master: 2:15, expert: 4:30}

  - id: fronts
    genre: full-cave
    title: False fronts
    note: Start by shading the numbers that cannot be true.
    grid: |
      7  2  9  9  4  5  6
      5  5  5  9  7  3  4
      2  5  3  7  7  10 3
      8  8  10 7  3  8  8
      2  4  8  9  5  4  6
      5  5  5  9  10 7  3
      7  3  3  5  9  2  4
    key: {rows: [1, 3, 5, 7]}
    standards: {grandmaster: 2:30, master: 3:45, expert: 7:30}

  - id: ins-and-outs
    genre: slitherlink-cave
    clues: cave-inside  # which of three readings of the rules applies
    title: Ins and outs
    note: A cell has only four sides, so a number above 4 is inside the loop.
    grid: |
      2  .  4  .  .  .  3  .
      .  6  .  .  .  .  .  3
      3  .  .  .  .  .  5  .
      .  .  .  .  4  .  .  1
      2  .  .  5  .  .  .  .
      .  2  .  .  .  .  .  5
      10 .  .  .  .  .  9  .
      .  2  .  .  .  3  .  4
    key: {columns: [1, 3, 5, 6]}
    standards: {grandmaster: 3:00, master: 4:30, expert: 9:00}

  - id: half-light
    genre: twilight-cave
    title: Half light
    grid: |
      . . 4 . 1 . . 8
      . 2 . . . . 4 .
      6 . 6 . . 8 . .
      . . . . 5 . . .
      . . . 7 . . . .
      . . 2 . . 3 . 3
      . 6 . . . . 4 .
      4 . . 7 . 3 . .
    key: {rows: [2, 6], columns: [1, 8]}
    standards: {grandmaster: 5:00, master: 7:30, expert: 15:00}

  - id: gale
    genre: winddraughts
    title: Gale warning
    # Clues are numbers and the arrows ^ v < >.
    grid: |
      . > . . . > . . . .
      v . . . 2 . . . 3 .
      . . . . . 2 . . . 2
      . . . . . . . 1 . .
      . v . . . . . . 6 .
      . . . . . . . . . .
      . ^ . 3 . . . < . .
      9 . 1 . . . 6 . . .
      . 1 . 4 . 1 . . . <
      . . . . . . . . . .
    key: {rows: [1, 4, 6, 10]}
    standards: {grandmaster: 9:00, master: 13:30, expert: 27:00}
