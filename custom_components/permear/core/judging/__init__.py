"""Whether a finding is worth telling: ARAS, the budget and the memory tiers."""
