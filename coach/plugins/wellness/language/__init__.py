"""Reading a person's sentences, by rule and by classifier."""
