rules: [no number is at the same place in two regions]
words: disjoint( groups)?
