"""From searches to an answer: which frames and questions to try within a budget, and the lines that show it."""
