"""Error rates, each on texts that the model being tested was not fitted on."""
