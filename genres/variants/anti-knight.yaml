rules: [numbers a knight's move apart are never equal]
words: knights?
