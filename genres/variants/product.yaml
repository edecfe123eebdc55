rules: [but the cells seen across are multiplied by the cells seen down]
words: products|multipl(y|ied)
