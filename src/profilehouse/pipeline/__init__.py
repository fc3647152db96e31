"""The steps of a run, their order, and the batches and workers that do them."""
