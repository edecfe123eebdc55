rules: [but every number is off by one]
words: knapp daneben|one (more|less|higher|lower)
