"""The personas, each a TOML file, and the code that reads one."""
