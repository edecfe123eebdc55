rules: [no 2x2 block is all unshaded]
words: no 2x2
