rules: [numbers that share an edge never differ by 1]
words: differ by|consecutive
