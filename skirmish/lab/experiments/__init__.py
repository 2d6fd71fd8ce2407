"""The questions that the lab can answer: each chooses battles and sums them up."""
