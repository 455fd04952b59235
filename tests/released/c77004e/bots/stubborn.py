def makemove(position, seconds):
    return "h8"
