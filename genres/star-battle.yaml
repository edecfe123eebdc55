title: Star Battle
credit: Invented by Hans Eendebak.
solution: stars
rules:
  - each row, column and region has the given number of stars:
      Each row, column and outlined region has exactly {stars}.
  - no two stars touch, even at a corner
puzzlink:
  names: [starbattle]
  body: count of stars + borders
penpa: [starbattle]
example:
  stars: 1
  regions: |
    A A B B B
    A A A B B
    C D A A E
    C D E E E
    C D E E E
