# The migrator
