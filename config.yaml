# Gridmaster's settings. This file and every field in it are optional; the values are the defaults.
# The token does not go here: put it in .env (see .env.example). Paths start from this file.

database: data/gridmaster.db

# Contests put in this folder are loaded while the bot runs. Those at the top go to the servers
# under `servers:` or, if none is listed and just one server is set up, to that one. Those in a
# subfolder named by a server's id go to that server. Leave the value empty to turn this off.
contest_folder: data/contests

# For every server, unless its entry under `servers:` or its organisers' panel says otherwise.
defaults:
  timezone: UTC           # a place, such as Europe/Berlin, follows its clock changes
  slot: weekly            # which undated contests take in turn; or daily, or none
  weekday: Monday
  time: "18:00"
  days_open: 1            # in a daily slot: how long each day's puzzle stays open
  release: together       # or daily: one puzzle a day
  leaderboard: live       # or hidden, until the close
  threads: no             # a thread for each puzzle, which opens to a player on solving it
  autopilot: no           # fill an empty week with generated puzzles
  autopilot_genres:       # such as [sudoku, masyu], taken in turn; empty for all
  autopilot_sizes:        # such as [6x6, 8x8, 10x10], spread from Monday to Sunday
  autopilot_difficulty:   # such as [easy, medium, hard], spread the same way
  submissions: 3          # puzzles that a member may have waiting for the organisers; 0 for none
  races: yes              # members may open races

  points: 100             # for a solve, unless the puzzle has points of its own
  grandmaster_bonus: 50   # per cent of the points, for meeting each standard
  master_bonus: 30
  expert_bonus: 15
  penalty: 1:00           # added for each wrong answer
  max_wrong: 10           # this many make the puzzle practice for that player; 0 for no limit
  wrong_costs: 0%         # what each wrong answer takes of the puzzle's points
  verdicts: instant       # or at-end: none before the close, and each puzzle's last entry counts
  best: all               # or how many of a player's puzzles count in a contest

  wait_after: 3           # this many wrong answers bring a wait before the next is judged
  first_wait: 0:30
  wait_growth: 2          # each further wrong answer multiplies the wait by this
  longest_wait: 1h

  season_weeks: 12        # a season's length,
  season_best: 8          # and how many of a player's best weeks count
  divisions: 1            # up to 5 tables by rating, drawn for each season
  team_best: 3            # how many of a team's members score in a contest

# Sets a server up without the panel. Any field of `defaults` may be given here too.
# To see ids, turn on Developer Mode in Discord, then right-click and choose Copy ID.
servers:
  # 123456789012345678:
  #   channel: 234567890123456789         # where contests are posted
  #   organiser_role: 345678901234567890  # who may use /organise, besides the server's managers
  #   organiser_channel:                  # where warnings and claims are reported
  #   race_channel:                       # the only one for races
  #   contact:                            # a user who is told instead, if there is no such channel
  #   reminder_role:                      # mentioned on a contest's last day
  #   winner_role:                        # given to the week's winner
  #   grandmaster_role:                   # given for meeting each standard
  #   master_role:
  #   expert_role:
  #   ping_role:                          # mentioned when puzzles open
  #   teams:                              # a list of roles, each of which is a team
  #   series:                             # besides the main one, with only what differs from it
  #     daily: {slot: daily, time: "08:00", channel: 456789012345678901}
  #     events: {slot: none}

solver_timeout: 60s       # for each puzzle's proof
solver_memory_mb: 2048    # for each worker process
workers:                  # how many proofs run at once; empty for one on each core
stock: on                 # idle workers make puzzles ahead for /practice and /race

backups:
  folder:                 # empty for beside the database
  every: 24h
  keep: 14

# Turns on the board in the browser. It needs a TLS proxy in front: see docs/operations.md.
# web:
#   listen: 127.0.0.1:8080
#   url: https://puzzles.example.org

# Only for a bot in thousands of servers that is split among processes.
# shard_count: 4
# shard_ids: [0, 1]
