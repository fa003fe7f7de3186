"""The built-in banks, one TOML file each."""
