# Python 2.
print "hello"  # error: syntax error
