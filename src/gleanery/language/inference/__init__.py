"""Running a spaCy pipeline's weights in NumPy, a whole batch of sentences at each step."""
