"""How puzz.link and Penpa+ spell things, for clues and parts to code themselves with."""
