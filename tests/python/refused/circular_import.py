import circular_import  # error: circular import of `circular_import` is unsupported
