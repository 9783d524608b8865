"""Each reader finds one family of requests in the parts of a sentence, or nothing."""
