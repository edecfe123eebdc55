rules: [all white dots are given]
words: white dots
