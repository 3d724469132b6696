"""Games outside the running bot: exporting, importing and verifying one, and restoring all."""
