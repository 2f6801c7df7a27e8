"""From findings to a grade: the weights, the profile and the comments that hide a finding."""
