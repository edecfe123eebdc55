"""From a definition to a genre. The phrases themselves stand beside their rules, in the library."""
