-- With `verdicts: at-end`, when its entries were first judged.
ALTER TABLE contests ADD COLUMN revealed INTEGER;
