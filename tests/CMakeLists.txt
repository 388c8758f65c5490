# The tests
