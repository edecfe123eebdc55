rules: [all black dots are given]
words: black dots
