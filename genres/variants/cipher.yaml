rules: [letters stand for numbers]
words: ciphered|encrypted|coded
