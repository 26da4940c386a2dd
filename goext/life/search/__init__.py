"""Finding the answer to a local problem: the compact board, proof-number search, zones and move ordering."""
