"""Running a spaCy pipeline's weights in NumPy, a whole batch of sentences at each step.

spaCy still loads the model, splits the words and embeds each new one. Rounding varies with a
sentence's place in its batch, so one with a near tie is run again alone.
"""
