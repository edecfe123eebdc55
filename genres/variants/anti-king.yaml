rules: [numbers that meet at a corner are never equal]
words: kings?
