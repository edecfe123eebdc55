-- When a grid that was never stored was last proved. NULL for one that is kept for good.
ALTER TABLE likenesses ADD COLUMN drafted INTEGER;
CREATE INDEX likenesses_drafted ON likenesses (drafted) WHERE drafted IS NOT NULL;

CREATE INDEX misfits_by_player ON misfits (player);
