"""Each check reads two aligned versions, and yields the differences of one kind."""
