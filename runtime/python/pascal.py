# Hands objects over to Pascal code, whose containers and TObject variables only borrow them.


# The object now lasts, whatever Python does, until something calls its Free.
def keep[T](instance: T) -> T:
    native.Own(instance)
    return instance
