# The sample round: four puzzles on one clock. `gridmaster play contests/round.yaml` plays it.
# The puzzles came from `gridmaster generate`.

id: round
title: Twenty-minute round
timezone: UTC
# Always open. A real round has a window, such as a weekend, in which each player picks a time.
opens: 2026-01-01 00:00
closes: 2100-01-01 00:00
limit: 20:00  # makes it a round
time_bonus: 5  # for each full minute left, once every puzzle is solved
penalty: 1:00

puzzles:
  - id: pearls
    title: Pearls
    points: 20
    genre: masyu
    grid: |
      . w . b . .
      w . . . . .
      . . w . w .
      . b . b w .
      w . . . . .
      . . . . . .
  - id: hollow
    title: Hollow
    points: 30
    genre: cave
    grid: |
      . . 2 . . 2
      6 . . 6 . .
      . . . . 7 .
      . 2 . . . .
      . . 6 . . 7
      2 . . 2 . .
  - id: islands
    title: Islands
    points: 40
    genre: nurikabe
    grid: |
      . . . . . . .
      . 2 . . . . .
      . . . . 3 . .
      3 . . . . . .
      . . . . . . .
      . . 2 . . . 3
      . . . . 3 . .
  - id: fence
    title: Fence
    points: 60
    genre: slitherlink
    grid: |
      2 . 3 2 2 . 3
      . 3 . . . 3 .
      . 2 . . 1 . .
      3 . . . . . 2
      . . 3 . . 3 .
      . 2 . . . 2 .
      3 . 3 1 3 . 3
