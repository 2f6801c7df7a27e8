"""Questions about the words around a finding that several rules ask."""
