// It only has to arrive.
