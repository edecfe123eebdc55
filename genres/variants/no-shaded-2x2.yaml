rules: [no 2x2 block is all shaded]
words: no 2x2
