rules: [every X and V is given]
words: xv
