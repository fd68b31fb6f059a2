# Saved with CRLF.
name = "x"
print(repr("""a
b\r\n"""), repr(f"""{name}
"""), b"""
""")
